import { z } from "zod";
import { namedLines } from "../actions/traits.ts";
import type { OpenCard } from "../ports/tool.ts";
import { publicTool } from "./tool.ts";

function listed(cards: OpenCard[]): string {
  const named = cards.map(({ action }, index) => {
    const items = namedLines(action).map(({ name }) => name);
    return `${index + 1}: ${[`${action.kind} on order ${action.order.number}`, ...items].join(", ")}`;
  });
  return named.join("; ");
}

/** Typed words may take a card back, since that changes nothing. They can never confirm one. */
export const withdrawCard = publicTool({
  description: "Withdraws an unconfirmed card that the customer no longer wants, and tells them.",
  read: false,
  input: z.object({ card: z.coerce.number().optional().catch(undefined).describe("Only when asked for.") }),
  run({ card }, { context: { cards } }) {
    if (cards.length === 0) {
      const message =
        "No card is open, so nothing was withdrawn. What they have confirmed, only staff can stop. If they no longer " +
        "want that, tell staff now with escalate_to_human, naming its ticket if it has one.";
      return { code: "not_allowed", message };
    }
    const meant = cards.length === 1 ? cards[0] : cards[(card ?? 0) - 1];
    if (!meant) {
      return { code: "invalid_input", message: `Several cards are open. Give one's number as card. ${listed(cards)}.` };
    }
    return { output: { state: "withdrawn" }, effects: [{ type: "withdraw_card", proposalId: meant.id }] };
  },
});
