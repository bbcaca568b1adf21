import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ProposalEnd } from "../../../schema/domain/events.ts";
import { formatTime } from "../../shared/format.ts";
import type { ChatStore } from "../store.ts";
import { isolate, locale, say } from "../texts/say.ts";
import type { EntryOf } from "../transcript.ts";
import { focusComposer } from "../views/focus.ts";
import { Icon } from "../views/icon.tsx";
import { FailureText, useAction } from "../views/use-action.tsx";
import { Card, orderTitle, Row } from "./card.tsx";
import { OptionPicker } from "./option-picker.tsx";

type Proposal = EntryOf<"proposal">;

function Breakdown({ rows: { items, details, total, shares } }: Pick<Proposal, "rows">): JSX.Element {
  return (
    <div class="part">
      {items.map((row, index) => (
        <Row key={index} {...row} />
      ))}
      {details.length > 0 && (
        <p class="lines" dir="auto">
          {details.join("\n")}
        </p>
      )}
      {total && <Row {...total} total />}
      {shares.map((row, index) => (
        <Row key={index} {...row} />
      ))}
    </div>
  );
}

/**
 * Counts the proposal's lifetime from when the card appeared, because the visitor's clock may be wrong.
 * The server closes it on time; this covers a chat that has lost its connection.
 */
function useExpired({ at, expiresAt }: Proposal): boolean {
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setExpired(true), Date.parse(expiresAt) - Date.parse(at));
    return () => clearTimeout(timer);
  }, [at, expiresAt]);
  return expired;
}

export function ProposalCard({ store, proposal }: { store: ChatStore; proposal: Proposal }): JSX.Element {
  const { choice } = proposal.rows;
  const [selected, setSelected] = useState<string>();
  // What was confirmed in another tab wins over what is selected in this one.
  const option = choice?.options.find(({ id }) => id === (proposal.picked ?? selected)) ?? choice?.options[0];
  const { rows, needsReview, explanation } = option ?? proposal;
  const [answered, setAnswered] = useState<ProposalEnd | null>(null);
  const { busy, failure, run } = useAction();
  const expired = useExpired(proposal);
  const end = proposal.end ?? answered ?? (failure?.code === "stale" ? "stale" : expired ? "expired" : null);

  const title = choice && !end ? choice.title : rows.title;

  async function answer(event: Event, verb: "confirm" | "decline"): Promise<void> {
    focusComposer(event.target);
    if (await run(() => store.answerProposal(proposal.proposalId, verb, option?.id))) {
      setAnswered(verb === "confirm" ? "confirmed" : "declined");
    }
  }

  return (
    <Card
      icon={rows.icon}
      title={title}
      label={say("proposal.label", { title: rows.title })}
      subtitle={proposal.orderId && orderTitle(proposal.orderId)}
      tone={end === "confirmed" ? "closed" : end ? "closed void" : undefined}
    >
      {choice && option && !end && (
        <OptionPicker
          name={proposal.proposalId}
          label={title}
          options={choice.options}
          picked={option}
          disabled={busy}
          onPick={setSelected}
        />
      )}
      <Breakdown rows={rows} />
      {end ? (
        <p class="outcome">
          <Icon name={end === "confirmed" ? "check" : "close"} />
          {say(`proposal.state.${end === "confirmed" && needsReview ? "sent" : end}`)}
        </p>
      ) : (
        <>
          <p class="muted">{needsReview ? isolate(explanation) : `${isolate(explanation)} ${rows.next}`}</p>
          {needsReview && <p class="callout waiting">{rows.next}</p>}
          <FailureText failure={failure} />
          <div class="actions">
            <button type="button" class="primary" disabled={busy} onClick={(event) => answer(event, "confirm")}>
              {rows.confirm}
            </button>
            <button type="button" class="secondary" disabled={busy} onClick={(event) => answer(event, "decline")}>
              {say("proposal.decline")}
            </button>
          </div>
          <p class="small">{say("proposal.until", { time: formatTime(proposal.expiresAt, locale) })}</p>
        </>
      )}
    </Card>
  );
}
