import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../../schema/database.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { auditLog } from "../../../schema/tables/shop/audit.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { deliveryLog } from "../../../schema/tables/shop/deliveries.ts";
import { staff } from "../../../schema/tables/shop/staff.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { nounOf } from "../../actions/traits.ts";
import { entryById } from "../ledger/entries.ts";
import { isPseudonym } from "../privacy/pseudonym.ts";

export const aboutSchema = z.object({
  /** The subject in words. */
  name: z.string(),
  /** Its page in the console, while it has one. */
  path: z.string().nullable(),
});
type About = z.infer<typeof aboutSchema>;

type Row = Pick<typeof auditLog.$inferSelect, "action" | "subject" | "details">;
type Namer = (db: Database, row: Row) => About;

const plain = (name: string): About => ({ name, path: null });

const ticket: Namer = (db, { subject, details }) => {
  const found = db.select({ number: tickets.number }).from(tickets).where(eq(tickets.id, subject)).get();
  const approved = typeof details.entryId === "string" ? entryById(db, details.entryId) : undefined;
  const outcome = approved?.status === "failed" ? `, whose ${nounOf(approved.action)} did not go through` : "";
  if (!found)
    return plain((details.number ? `Ticket #${details.number}, since deleted` : "A deleted ticket") + outcome);
  return { name: `Ticket #${found.number}${outcome}`, path: `/console/tickets/${encodeURIComponent(subject)}` };
};

const entry: Namer = (db, { subject }) => {
  const found = entryById(db, subject);
  if (!found) return plain("A ledger entry");
  const { amount, order } = found.action;
  const money = amount?.minor ? ` (${formatMoney(amount)})` : "";
  const name = `The ${nounOf(found.action)}${money}${onOrder(orderIdOf(order), "#")}`;
  return { name, path: `/console/ledger?${new URLSearchParams({ q: orderIdOf(order) ?? found.customerEmail })}` };
};

const delivery: Namer = (db, row) => {
  const found = db.select().from(deliveryLog).where(eq(deliveryLog.id, row.subject)).get();
  if (found?.channel === "mail") return plain(`A mail to ${found.target}`);
  const { ticketId } = row.details;
  if (typeof ticketId !== "string") return plain("A mail");
  const sent = ticket(db, { ...row, subject: ticketId });
  return found ? { ...sent, name: `${sent.name} to ${found.host}` } : sent;
};

function chat(db: Database, id: string): About {
  const found = db.select().from(chats).where(eq(chats.id, id)).get();
  if (!found?.lastSeq) return plain("A deleted chat");
  const name = `A chat with ${found.customerEmail ?? "an unverified visitor"}`;
  return { name, path: `/console/chats/${encodeURIComponent(id)}` };
}

const customer: Namer = (_db, { subject }) => plain(isPseudonym(subject) ? "An erased customer" : subject);

const playground: Namer = (db, row) => {
  const { forkOf } = row.details;
  return typeof forkOf === "string" ? chat(db, forkOf) : customer(db, row);
};

const member: Namer = (db, { subject }) => {
  const found = db.select({ name: staff.name }).from(staff).where(eq(staff.email, subject)).get();
  return plain(found ? `${found.name} (${subject})` : subject);
};

/** For a record that carries its subject's name, or whose subject is words already. */
const asRecorded: Namer = (_db, { subject, details }) => {
  const name = details.title ?? details.name;
  if (typeof name === "string") return plain(name);
  return plain(z.guid().safeParse(subject).success ? "" : subject);
};

const byMcp: Namer = (db, row) => {
  if (row.subject === "") return plain("");
  return (row.details.tool ?? row.action.replace("mcp.", "")) === "get_chat" ? chat(db, row.subject) : ticket(db, row);
};

/** By the first part of an action. */
const NAMERS: Record<string, Namer> = {
  ticket,
  entry,
  return: entry,
  mcp: byMcp,
  delivery,
  customer,
  playground,
  scenario: (db, { subject }) => chat(db, subject),
  staff: member,
  password: member,
  policy: (_db, { subject }) => ({ name: subject, path: "/console/policy/history" }),
  // Its words were a customer's, so the record never held them.
  question: () => plain("An unanswered question"),
  mail: () => plain("A mail that had been set aside"),
  store: () => plain("Order changes, after a restored backup"),
};

/** Names are looked up as the log is read, so that old records have them and an erasure takes them away. */
export function about(db: Database, row: Row): About {
  const [kind = ""] = row.action.split(".");
  return (NAMERS[kind] ?? asRecorded)(db, row);
}
