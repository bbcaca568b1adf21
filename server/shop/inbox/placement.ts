import { randomUUID } from "node:crypto";
import { and, desc, eq, gt, inArray } from "drizzle-orm";
import type { MailCause } from "../../../schema/api/inbox.ts";
import type { Database } from "../../../schema/database.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { type MailRow, inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { ShopContext } from "../context.ts";
import { alike, hasHadEnoughAnswers, isFlood, isMailBudgetSpent, type Sender } from "./caps.ts";
import type { Thread } from "./threads.ts";

/** In characters. A thread's row must hold several such messages. */
export const LONGEST_MESSAGE = 32_000;

/** Where a mail goes. */
export interface Placement extends Pick<MailRow, "state" | "cause" | "conversationId"> {
  /** The thread whose ticket it follows, which need not be of its own conversation. */
  answers?: Thread;
}

export function setAside(cause: MailCause): Placement {
  return { state: "set_aside", cause, conversationId: null };
}

/** What keeps a mail from the agent, whoever sent it and wherever it belongs. */
function defectOf({ proof, fault, from, isFromForm, text }: InboundMail): MailCause | null {
  if (proof === "failed" || proof === "several_senders") return proof;
  if (fault || !from) return fault ?? "unreadable";
  if (isFromForm) return "form";
  return text.length > LONGEST_MESSAGE ? "too_long" : null;
}

/** `owner` proved the address in that conversation, and `writer` began it by mail. Any other was only left there, as an `outsider`'s in somebody else's chat. */
function standingIn(
  db: Database,
  conversationId: string,
  address: string,
): "owner" | "writer" | "contact" | "outsider" {
  const owner = db.select({ email: chats.customerEmail }).from(chats).where(eq(chats.id, conversationId)).get()?.email;
  if (owner) return owner === address ? "owner" : "outsider";
  const own = and(eq(mails.conversationId, conversationId), eq(mails.address, address));
  const written = db
    .select({ id: mails.id })
    .from(mails)
    .where(and(own, inArray(mails.state, ["waiting", "taken"])))
    .get();
  return written ? "writer" : "contact";
}

/** All of a capped sender's new mail lands in one conversation, and so on one ticket. */
function cappedThread({ platform: { db, now } }: ShopContext, sender: Sender): Thread | null {
  const capped = and(eq(mails.cause, "capped"), inArray(mails.state, ["waiting", "taken"]));
  const conversationId = db
    .select({ conversationId: mails.conversationId })
    .from(mails)
    .where(and(eq(mails.address, sender.address), alike(sender), capped, gt(mails.receivedAt, now() - DAY_MS)))
    .orderBy(desc(mails.number))
    .get()?.conversationId;
  return conversationId ? { conversationId, ticketId: null } : null;
}

/**
 * Places a mail that a person wrote. The Shop's index of chats can lag, so the conversation checks again who may
 * write into it.
 */
export function place(context: ShopContext, policy: Policy, mail: InboundMail, found: Thread | null): Placement {
  const sender = { address: mail.from?.address ?? "", proof: mail.proof };
  if (isFlood(context, sender, found !== null)) return setAside("flood");
  const defect = defectOf(mail);
  const isCapped = hasHadEnoughAnswers(context, sender);
  const cause = defect ?? (isCapped ? "capped" : isMailBudgetSpent(context, policy) ? "budget" : null);
  const thread = found ?? (isCapped ? cappedThread(context, sender) : null);
  if (!thread) return { state: "waiting", cause, conversationId: randomUUID() };

  const { conversationId } = thread;
  const standing = standingIn(context.platform.db, conversationId, sender.address);
  if (defect && standing === "outsider") return { state: "waiting", cause, conversationId: randomUUID() };
  const isDoubted = standing === "owner" && mail.proof !== "passed";
  if (defect || isDoubted) return { state: "held", cause: defect ?? "unproved", conversationId, answers: thread };
  return {
    state: "waiting",
    cause,
    conversationId: standing === "owner" || standing === "writer" ? conversationId : randomUUID(),
    answers: thread,
  };
}
