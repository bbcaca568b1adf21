import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LedgerFilter } from "../../../schema/api/reports.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import { valuesText } from "../../../server/actions/custom/wording.ts";
import { ALL_KINDS, TRAITS } from "../../../server/actions/traits.ts";
import { formatDateTime } from "../../shared/format.ts";
import { address, bindQuery } from "../core/address.ts";
import { useList, useResource } from "../core/resource.ts";
import { humanize } from "../core/words.ts";
import { SampleNotice } from "../reports/sample-notice.tsx";
import { ReceiveDialog } from "../returns/receive-dialog.tsx";
import { holdsRole } from "../team/rights.ts";
import { EntryBadge } from "../ticket/badges.tsx";
import { SettleForm } from "../ticket/decisions/settle-card.tsx";
import { actionNoun, isUnsettled, kindName, remedyName, termsOf, ticketHref, WRITE_STATUSES } from "../ticket/words.ts";
import { Button } from "../ui/button.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { Dialog } from "../ui/overlays/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { PagedCard } from "../ui/paged-card.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import "./ledger.css";

const KINDS = Object.fromEntries(ALL_KINDS.map((kind) => [kind, kindName(kind)]));

const STATUSES = { succeeded: "Succeeded", pending: "Pending", unknown: "Unknown", failed: "Failed" };

const filter = bindQuery<keyof LedgerFilter>;

function Filters(): VNode {
  return (
    <div class="ledger-filters">
      <TextField {...filter("q")} label="Order number or email" />
      <TextField {...filter("from")} type="date" label="From" />
      <TextField {...filter("to")} type="date" label="To" />
      <SelectField<string> {...filter("kind")} label="Kind" options={{ "": "Any", ...KINDS }} />
      <SelectField<string> {...filter("status")} label="Status" options={{ "": "Any", ...STATUSES }} />
      <SelectField<string>
        {...filter("by")}
        label="Allowed by"
        options={{ "": "Anyone", policy: "The policy", staff: "Staff" }}
      />
    </div>
  );
}

/** Why an amount is not among what was paid back. */
function unpaidNote({ kind, amount: whole, due, status, returnState, settlesAs }: LedgerEntry): string | null {
  const amount = due ?? whole;
  if (!amount?.minor) return null;
  const { pays } = TRAITS[kind];
  const isCredit = TRAITS[settlesAs ?? kind].pays === "credit";
  const money = formatMoney({ ...amount, minor: Math.abs(amount.minor) }) + (isCredit ? " credit" : "");
  if (returnState === "refunded") return isCredit ? "See its credit" : "See its refund";
  if (returnState === "cancelled" || status === "failed") return "Nothing paid";
  if (pays === "difference" && amount.minor > 0) return `Customer pays ${money}`;
  if (pays === "on_arrival") return returnState === "received" ? `${money} due` : `${money} on arrival`;
  return pays === "nothing" ? null : `${money} not confirmed`;
}

function PaidBack({ entry }: { entry: LedgerEntry }): VNode {
  if (entry.credited) return <span>{formatMoney(entry.credited)} credit</span>;
  if (!entry.refunded) return <span class="muted small">{unpaidNote(entry)}</span>;
  return (
    <>
      <span class="paid-back">{formatMoney(entry.refunded)}</span>
      {entry.returnState && <p class="muted small">by the order system</p>}
    </>
  );
}

function columns(choose: (entry: LedgerEntry) => void, timeZone?: string): Column<LedgerEntry>[] {
  return [
    { header: "When", cell: ({ createdAt }) => formatDateTime(createdAt, "en", timeZone) },
    {
      header: "What",
      cell: (entry) => (
        <>
          {remedyName(entry)}
          {entry.forReturn && " for a return"}
          {entry.orderId && ` on #${entry.orderId}`}
          {entry.own && <p class="small">{valuesText(entry.own)}</p>}
          {termsOf(entry) && <p class="small">{humanize(termsOf(entry))}</p>}
          <p class="muted small">{entry.customerEmail}</p>
        </>
      ),
    },
    { header: "Paid back", numeric: true, cell: (entry) => <PaidBack entry={entry} /> },
    {
      header: "Allowed by",
      cell: ({ approvedBy, ticketId }) =>
        ticketId ? <a href={ticketHref(ticketId)}>{approvedBy ?? "Ticket"}</a> : (approvedBy ?? "The policy"),
    },
    {
      header: "Status",
      cell: (entry) => (
        <div class="row">
          <EntryBadge entry={entry} />
          {(isUnsettled(entry) || entry.returnState === "open") && (
            <Button onClick={() => choose(entry)}>{isUnsettled(entry) ? "Settle" : "Mark received"}</Button>
          )}
        </div>
      ),
    },
  ];
}

export function LedgerPage(): VNode {
  const { search } = address.value;
  const ledger = useList(`/v1/ledger?${search.slice(1)}&limit=50`, { live: true, everyMs: 10_000 });
  // The filter and the reports count the shop's days, so a row must name the day that finds it.
  const timeZone = useResource("/v1/policy").data.value?.policy.timezone;
  const [chosen, setEntry] = useState<LedgerEntry | null>(null);
  const entry = chosen && (ledger.data.value?.items.find(({ id }) => id === chosen.id) ?? chosen);
  const close = (): void => setEntry(null);
  const download = holdsRole("admin") && (
    <a class="button push" href={`/v1/ledger.csv${search}`} download>
      Export CSV
    </a>
  );
  const empty = (
    <Empty icon="ledger" title={search ? "No entry matches" : "No entries yet"}>
      <p>
        {search
          ? "Give a whole order number or address, or use fewer filters."
          : "Every refund and order change is listed here."}
      </p>
    </Empty>
  );
  return (
    <Page title="Ledger" toolbar={download}>
      <SampleNotice />
      <Filters />
      {timeZone && <p class="muted small">Days and times are in the shop's time zone ({timeZone}).</p>}
      <PagedCard list={ledger} class="stacked-rows ledger" empty={empty}>
        {(items) => (
          <Table label="Ledger entries" columns={columns(setEntry, timeZone)} rows={items} rowKey={({ id }) => id} />
        )}
      </PagedCard>
      {chosen &&
        entry &&
        (isUnsettled(chosen) ? (
          <Dialog title={actionNoun(entry)} onClose={close}>
            {isUnsettled(entry) ? (
              <SettleForm entry={entry} onSettled={close} />
            ) : (
              <Notice tone="info">This has been settled: it {WRITE_STATUSES[entry.status].text}.</Notice>
            )}
          </Dialog>
        ) : (
          <ReceiveDialog entry={entry} onClose={close} />
        ))}
    </Page>
  );
}
