import { and, count, eq, gt, gte, inArray, isNull, ne, type SQL, sum } from "drizzle-orm";
import type { MailProof } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { DAY_MS, localDate, startOfDay } from "../../normalize/calendar.ts";
import { isSpent } from "../../rules/budget.ts";
import type { ShopContext } from "../context.ts";

const HOUR_MS = 3_600_000;

const ANSWERS_TO_ONE_SENDER = { hour: 10, day: 20 };
const MAILS_FROM_ONE_SENDER_A_DAY = 50;
/** A day's limit for new mail is that of this many hours. */
const FULL_HOURS_A_DAY = 5;
/** The rest is kept for the widget. */
const SHARE_OF_BUDGET = 0.5;

export interface Sender {
  address: string;
  proof: MailProof;
}

const ADMITTED = inArray(mails.state, ["waiting", "taken", "held"]);

/** Proved mail is counted by itself, so that a forger cannot use up a customer's share. */
export function alike({ proof }: Sender): SQL {
  return proof === "passed" ? eq(mails.proof, "passed") : ne(mails.proof, "passed");
}

function hasCome({ platform: { db, now } }: ShopContext, most: number, span: number, ...which: SQL[]): boolean {
  const lately = and(ADMITTED, gt(mails.receivedAt, now() - span), ...which);
  return (db.select({ rows: count() }).from(mails).where(lately).get()?.rows ?? 0) >= most;
}

/** Ends a loop with a machine that gives no sign of being one. */
export function hasHadEnoughAnswers(context: ShopContext, sender: Sender): boolean {
  const answered = [eq(mails.address, sender.address), alike(sender), isNull(mails.cause)];
  const { hour, day } = ANSWERS_TO_ONE_SENDER;
  return hasCome(context, hour, HOUR_MS, ...answered) || hasCome(context, day, DAY_MS, ...answered);
}

/** A reply in a thread still gets in while strangers flood the shop. */
export function isFlood(context: ShopContext, sender: Sender, isReply: boolean): boolean {
  const { mailsPerHour } = context.config.limits;
  if (hasCome(context, MAILS_FROM_ONE_SENDER_A_DAY, DAY_MS, eq(mails.address, sender.address), alike(sender)))
    return true;
  if (isReply) return false;
  return (
    hasCome(context, mailsPerHour, HOUR_MS, alike(sender)) ||
    hasCome(context, mailsPerHour * FULL_HOURS_A_DAY, DAY_MS, alike(sender))
  );
}

/** Counts all that the conversations with a mail since the shop's midnight have cost. */
export function isMailBudgetSpent({ platform: { db, now } }: ShopContext, { budgets, timezone }: Policy): boolean {
  if (budgets.day === null) return false;
  const today = gte(mails.receivedAt, startOfDay(localDate(now(), timezone), timezone));
  const mailed = db
    .select({ id: mails.conversationId })
    .from(mails)
    .where(and(eq(mails.state, "taken"), today));
  const spent = db
    .select({ all: sum(chats.microdollars).mapWith(Number) })
    .from(chats)
    .where(inArray(chats.id, mailed))
    .get();
  return isSpent(budgets.day * SHARE_OF_BUDGET, spent?.all ?? 0);
}
