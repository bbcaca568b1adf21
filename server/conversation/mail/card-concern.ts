import type { Concern } from "../../../schema/stored/conversation-state.ts";
import { describeAction } from "../context/describe.ts";
import { cardsInReach } from "../proposals/proposals.ts";
import type { TurnStep } from "../turn/turn.ts";

/**
 * Who gets a reply that the router cannot place, such as "yes" or "here it is". In the widget the card's specialist
 * still holds the chat, but a mailed card outlasts their thread.
 */
export function mailedCardConcern({ chat, policy }: TurnStep): Pick<Concern, "specialist" | "summary"> | null {
  const card = cardsInReach(chat).findLast(
    ({ mailedTo, proposer }) => mailedTo && policy.specialists.some(({ id }) => id === proposer),
  );
  if (!card?.proposer) return null;
  return { specialist: card.proposer, summary: `A reply about the ${describeAction(card.assessment.action)}` };
}
