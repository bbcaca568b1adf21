import { and, eq, gt, inArray, ne } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { Address } from "../../../schema/domain/order.ts";
import type { CustomerRequest } from "../../../schema/domain/request.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { customers } from "../../../schema/tables/shop/identity.ts";
import { inboundMails } from "../../../schema/tables/shop/inbox.ts";
import { requests } from "../../../schema/tables/shop/requests.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { viewOf } from "../requests/view.ts";
import { ticketsOf } from "./holdings.ts";
import { mailsOf } from "./mail.ts";
import { namesOf } from "./pseudonym.ts";

interface CopiedTicket {
  number: number;
  createdAt: number;
  isOpen: boolean;
  /** What the ticket keeps of a chat that has been deleted. */
  messages: string[];
  replies: { staffName: string | null; text: string | null; at: number }[];
}

/** What a customer may read of the Shop's rows about them: a list of what may leave, and no notes, flags or rules. */
export interface CopyContents {
  madeAt: number;
  email: string;
  name: string | null;
  /** That of their latest request. */
  locale: string | null;
  requests: (CustomerRequest & { address: Address | null })[];
  tickets: CopiedTicket[];
  /** Oldest first, like the rest. */
  chatIds: string[];
  /** Mail is kept more fully than the copy shows it. */
  hasMail: boolean;
}

function copyTickets(db: Database, email: string, chatIds: string[]): CopiedTicket[] {
  const rows = db.select().from(tickets).where(ticketsOf(email, chatIds)).orderBy(tickets.number).all();
  return rows.map(({ id, number, createdAt, status, conversationId, handoff }) => {
    const ticket = { number, createdAt, isOpen: status !== "resolved", messages: [], replies: [] };
    // A chat that never proved the address may be somebody else's.
    if (handoff.customer?.email !== email || chatIds.includes(conversationId ?? "")) return ticket;
    const { staffName, text, at, type, ticketId } = ticketActivity;
    const replies = db
      .select({ staffName, text, at })
      .from(ticketActivity)
      .where(and(eq(ticketId, id), inArray(type, ["replied", "declined"])))
      .orderBy(ticketActivity.id)
      .all();
    const messages = handoff.evidence.flatMap((found) => (found.kind === "message" ? found.text : []));
    return { ...ticket, messages, replies };
  });
}

export function copyContents(db: Database, email: string, madeAt: number): CopyContents {
  const chatIds = db
    .select({ id: chats.id })
    .from(chats)
    .where(and(eq(chats.customerEmail, email), gt(chats.lastSeq, 0)))
    .orderBy(chats.number)
    .all()
    .map(({ id }) => id);
  const asked = db
    .select()
    .from(requests)
    .where(and(inArray(requests.customerEmail, namesOf(db, email)), ne(requests.state, "superseded")))
    .orderBy(requests.seq)
    .all();
  return {
    madeAt,
    email,
    name: db.select().from(customers).where(eq(customers.email, email)).get()?.name ?? null,
    locale: asked.at(-1)?.locale ?? null,
    requests: asked.map((request) => ({ ...viewOf(db, request), address: request.action.address })),
    tickets: copyTickets(db, email, chatIds),
    chatIds,
    hasMail: db.select({ id: inboundMails.id }).from(inboundMails).where(mailsOf(email)).get() !== undefined,
  };
}
