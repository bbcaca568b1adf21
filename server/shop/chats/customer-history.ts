import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import { clip } from "../../outbox/ticket-text.ts";
import type { CustomerHistory } from "../../ports/shop-api.ts";
import type { ShopContext } from "../context.ts";
import { requestsOfCustomer } from "../requests/view.ts";
import { openTicketsFor } from "../tickets/open-tickets.ts";

const MAX_ROWS = 5;
const MAX_QUOTE_LENGTH = 160;

/** A model may repeat any of this to the customer, so it holds nothing that was written for staff. */
export function customerHistory(
  { platform: { db, now } }: ShopContext,
  conversationId: string,
  email: string | null,
): Pick<CustomerHistory, "email" | "openTickets" | "requests"> {
  const open = openTicketsFor(db, conversationId, email).slice(0, MAX_ROWS);
  return {
    email,
    openTickets: open.map(({ number, status, createdAt, handoff }) => ({
      number,
      status,
      createdAt,
      reason: handoff.reason,
      whyReview: handoff.whyReview,
      // Staff's own check of a visitor gives their chat nothing of the order.
      orderNumber: (email && handoff.order?.number) ?? null,
      said: handoff.aside ? lastWords(handoff) : [],
    })),
    requests: email === null ? [] : requestsOfCustomer(db, email, now()),
  };
}

/** They tell one matter from another. The last alone may be no more than a yes. */
function lastWords({ evidence }: Handoff): string[] {
  const said = evidence.filter(({ kind }) => kind === "message").slice(-2);
  return said.map(({ text }) => clip(text, MAX_QUOTE_LENGTH));
}
