import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatMoney, type Money } from "../../../schema/domain/currency.ts";
import type { Outcome } from "../../../schema/domain/decision.ts";
import { TRAITS } from "../../../server/actions/traits.ts";
import type { Backtest, Flip } from "../../../server/shop/policy/schemas.ts";
import { formatDateTime } from "../../shared/format.ts";
import { useAnswer } from "../core/answer.ts";
import { type ApiError, api, asApiError } from "../core/api.ts";
import { humanize } from "../core/words.ts";
import { Button } from "../ui/button.tsx";
import { Loading, Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import type { Draft } from "./draft.ts";
import "./backtest.css";

const FIRST_LISTED = 200;

const OUTCOMES: Record<Outcome, string> = {
  refund: "Allowed",
  return_first: "Return first",
  review: "To staff",
  deny: "Refused",
};

const COLUMNS: Column<Flip>[] = [
  {
    header: "Order",
    cell: ({ orderId, conversationId, at, kind, fromKind, title }) => (
      <>
        <a href={`/console/chats/${encodeURIComponent(conversationId)}`} title={formatDateTime(at)}>
          {orderId ? `#${orderId}` : "No order"}
        </a>{" "}
        <span class="muted small">{title ?? TRAITS[fromKind ?? kind].words.noun}</span>
      </>
    ),
  },
  { header: "Live", cell: ({ from }) => <span class="muted backtest-from">{OUTCOMES[from]}</span> },
  {
    header: "This policy",
    cell: ({ to, cause, rule, needsPhoto, kind, fromKind, assumed }) => (
      <>
        <strong>{OUTCOMES[to]}</strong>{" "}
        <span class="muted small">
          {cause === "rule" ? rule : cause !== "allowed" && humanize(cause)}
          {needsPhoto && ", once a photo is sent"}
          {fromKind && `, as ${TRAITS[kind].words.noun}`}
          {assumed.includes("opened") && ", if opened"}
        </span>
      </>
    ),
  },
  {
    header: "Amount",
    numeric: true,
    cell: ({ amount, fromAmount }) => (
      <>
        {amount && formatMoney(amount)}
        {fromAmount && <p class="muted small">was {formatMoney(fromAmount)}</p>}
      </>
    ),
  },
];

interface Run {
  /** Null until the first answer for this policy. */
  result: Backtest | ApiError | null;
  isBusy: boolean;
  listMore(): void;
}

export function useBacktest(policy: Draft, liveVersion: number): Run {
  const [limit, setLimit] = useState(FIRST_LISTED);
  const subject = useMemo(() => ({ policy }), [policy, liveVersion]);
  const question = useMemo(() => ({ subject, limit }), [subject, limit]);
  const { answer, isCurrent } = useAnswer(question, async () => ({
    subject,
    result: await api("POST", "/v1/policy/backtest", { policy, limit }).catch(asApiError),
  }));
  return {
    result: answer?.subject === subject ? answer.result : null,
    isBusy: !isCurrent,
    // Each press replays the whole history, so the list grows quickly.
    listMore: () => setLimit(limit * 5),
  };
}

function moreOrLess({ minor, currency }: Money): string {
  return `${formatMoney({ minor: Math.abs(minor), currency })} ${minor < 0 ? "less" : "more"}`;
}

function Findings({ cases, changed, totals, notes = [], run }: Backtest & { run: Run }): VNode {
  if (cases === 0) return <p class="muted">No request has been decided yet, so there is nothing to compare.</p>;
  const { paid, tickets, leftToStaff, parts = [] } = totals;
  const figures = {
    "Decisions that change": `${totals.changed.toLocaleString("en")} of ${cases.toLocaleString("en")}`,
    "Paid out": paid.map(moreOrLess).join(", ") || "The same",
    Tickets: tickets === 0 ? "The same" : `${Math.abs(tickets)} ${tickets < 0 ? "fewer" : "more"}`,
  };
  return (
    <>
      <dl class="backtest-figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt class="muted small">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {parts.length > 0 && (
        <dl class="backtest-parts">
          {parts.map(({ part, label, amounts }) => (
            <div key={part}>
              <dt>{label}</dt>
              <dd>{amounts.map(moreOrLess).join(", ")}</dd>
            </div>
          ))}
        </dl>
      )}
      {changed.length > 0 && (
        <p class="muted small">
          “Paid out” is money only. It leaves out what staff would approve anyway, and offers that the customer never
          confirmed.
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="muted small">
          {note}
        </p>
      ))}
      {leftToStaff.length > 0 && (
        <p class="muted small">
          Staff could still approve {leftToStaff.map((money) => formatMoney(money)).join(" and ")}, which is counted
          here as not paid.
        </p>
      )}
      {changed.length > 0 && (
        <div class="backtest-flips stacked-rows">
          <Table
            label="Decisions that change"
            columns={COLUMNS}
            rows={changed.toReversed()}
            rowKey={({ caseId }) => caseId}
          />
        </div>
      )}
      {totals.changed > changed.length && (
        <div class="row">
          <span class="muted small">The latest {changed.length.toLocaleString("en")} are listed.</span>
          <Button busy={run.isBusy} onClick={run.listMore}>
            List earlier ones
          </Button>
        </div>
      )}
    </>
  );
}

export function BacktestResult({ run }: { run: Run }): VNode {
  const { result } = run;
  return (
    <section class="stack" aria-label="Backtest">
      <h3>Past requests under this policy, compared with the live one</h3>
      {result === null ? (
        <Loading />
      ) : result instanceof Error ? (
        <Notice tone="warning">
          The backtest could not run. {result.issues.length > 0 ? "The policy has errors to correct." : result.message}
        </Notice>
      ) : (
        <Findings {...result} run={run} />
      )}
    </section>
  );
}
