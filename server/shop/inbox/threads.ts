import { createHmac, randomUUID } from "node:crypto";
import { and, between, desc, eq, gt, inArray, isNotNull, lt, max, ne, type SQL } from "drizzle-orm";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { inboundMails as mails, sentMails as sent } from "../../../schema/tables/shop/inbox.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { seal, unseal } from "../../outbox/seal.ts";
import { bareAddress } from "../../outbox/sender.ts";
import type { ShopContext } from "../context.ts";
import type { ReplyAddress } from "../ways-in/reply-address.ts";
import { TOKEN_LENGTH } from "../ways-in/trial-mail.ts";
import { answersInQuote, printOf } from "./answers-in-quote.ts";

/** The headers that keep an outgoing mail in its thread. */
export interface Stamp {
  messageId: string;
  /** Null where the configured one stands. */
  replyTo: string | null;
  /** These three come from the customer's latest mail in the conversation, if there is one. */
  inReplyTo: string | null;
  references: string[];
  subject: string | null;
}

interface Outgoing {
  to: string;
  conversationId: string;
  ticketId?: string | null;
  text: string;
}

/** Where a reply belongs. `ticketId` is set when it answers a member of staff. */
export interface Thread {
  conversationId: string;
  ticketId: string | null;
}

export interface BouncedReply {
  ticketId: string;
  address: string;
  /** The bounce gives its Message-ID. */
  isNamed: boolean;
}

const TOKEN = new RegExp(String.raw`\+([\da-f]{${TOKEN_LENGTH}})@`, "i");

const MOST_REFERENCES = 20;
const MOST_LOOKED_UP = 50;
const MOST_COMPARED = 10;

/** Mail servers give up within five days. */
const LATEST_BOUNCE_MS = 6 * DAY_MS;

/** A long thread keeps its first mail and its latest. */
export function threadIds({ references, inReplyTo }: Pick<InboundMail, "references" | "inReplyTo">): string[] {
  const all = references.length > 0 ? references : inReplyTo.slice(0, 1);
  return all.filter((_, index) => index === 0 || index > all.length - MOST_REFERENCES);
}

/** Records what goes out of a conversation by mail, and finds the conversation of what comes back. */
export class Threads {
  readonly #context: ShopContext;
  readonly #secret: string;
  readonly #replyAddress: ReplyAddress;

  constructor(context: ShopContext, secret: string, replyAddress: ReplyAddress) {
    this.#context = context;
    this.#secret = secret;
    this.#replyAddress = replyAddress;
  }

  /** Call it once for a mail, in the transaction that queues it. Give `ticketId` only for a reply from staff. */
  stamp({ to, conversationId, ticketId, text }: Outgoing): Stamp {
    const { platform, config } = this.#context;
    const address = canonicalEmail(to);
    const signature = createHmac("sha256", this.#secret).update(JSON.stringify(["reply", conversationId, address]));
    const token = signature.digest("hex").slice(0, TOKEN_LENGTH);
    const messageId = `<${randomUUID()}@${bareAddress(config.mail?.from ?? "").split("@")[1] ?? "handrail.invalid"}>`;
    platform.db
      .insert(sent)
      .values({
        messageId,
        token,
        conversationId,
        address,
        ticketId,
        sentAt: platform.now(),
        print: seal(this.#secret, printOf(text)),
      })
      .run();

    const parent = platform.db
      .select({ messageId: mails.messageId, references: mails.references, subject: mails.subject })
      .from(mails)
      .where(and(eq(mails.conversationId, conversationId), eq(mails.address, address), ne(mails.state, "set_aside")))
      .orderBy(desc(mails.number))
      .get();
    const inReplyTo = parent?.messageId.startsWith("<") ? parent.messageId : null;
    return {
      messageId,
      replyTo: this.#replyAddress.withToken(token),
      inReplyTo,
      references: [...(parent?.references ?? []), ...(inReplyTo ? [inReplyTo] : [])],
      subject: parent?.subject ? `Re: ${parent.subject.replace(/^(?:re ?: *)+/i, "")}` : null,
    };
  }

  /** A token or an id counts only in a mail from the address that it went to, or came from. */
  find(address: string, { inReplyTo, references, recipients }: InboundMail): Thread | null {
    const nearestFirst = [...inReplyTo, ...references.toReversed()].slice(0, MOST_LOOKED_UP);
    const tokens = recipients.flatMap((to) => TOKEN.exec(to)?.[1]?.toLowerCase() ?? []).slice(0, MOST_LOOKED_UP);
    // Some services put their own Message-ID in place of ours, and some clients drop the token.
    return (
      this.#latestSent(address, inArray(sent.messageId, nearestFirst.slice(0, 1))) ??
      this.#latestSent(address, inArray(sent.token, tokens)) ??
      this.#latestSent(address, inArray(sent.messageId, nearestFirst)) ??
      this.#ofOwnMail(address, nearestFirst)
    );
  }

  /** The sender's new words, with those that they typed into the quote of a mail from their conversation. */
  newWords({ from, text, quoted }: InboundMail, { conversationId }: Thread): string {
    if (!from || !quoted) return text;
    const answers = this.#context.platform.db
      .select({ print: sent.print })
      .from(sent)
      .where(and(eq(sent.conversationId, conversationId), eq(sent.address, from.address)))
      .orderBy(desc(sent.number))
      .limit(MOST_COMPARED)
      .all()
      .flatMap(({ print }) => answersInQuote(quoted.quote, unseal(this.#secret, print) ?? "") ?? []);
    // Mails share their footer, so the one that leaves least over is the one that was quoted.
    const [least] = answers.sort((a, b) => a.length - b.length);
    return least === undefined ? text : `${quoted.outside}\n\n${least}`.trim();
  }

  /** The reply from staff that a bounce is about. Where it names no mail of ours, the last one to its recipient. */
  bouncedReply({ bounce, inReplyTo }: InboundMail): BouncedReply | null {
    const { db, now } = this.#context.platform;
    const ids = [...(bounce?.messageIds ?? []), ...inReplyTo].slice(0, MOST_LOOKED_UP);
    const recipients = (bounce?.recipients ?? []).slice(0, MOST_LOOKED_UP).map(canonicalEmail);
    const latest = (which: SQL | undefined): typeof sent.$inferSelect | undefined =>
      db.select().from(sent).where(which).orderBy(desc(sent.number)).get();
    const lately = gt(sent.sentAt, now() - LATEST_BOUNCE_MS);
    const named = latest(inArray(sent.messageId, ids));
    const row = named ?? latest(and(inArray(sent.address, recipients), isNotNull(sent.ticketId), lately));
    const ticketId = row && (row.ticketId ?? this.#declinedIn(row));
    return ticketId ? { ticketId, address: row.address, isNamed: named !== undefined } : null;
  }

  /** Replies to what this address was sent from one conversation belong to another from now on. */
  move(address: string, from: string, to: string): void {
    const own = and(eq(sent.conversationId, from), eq(sent.address, address));
    this.#context.platform.db.update(sent).set({ conversationId: to }).where(own).run();
  }

  /** Code words a decline, so its mail is no reply on a ticket. It is the conversation's first after the decision. */
  #declinedIn({ number, conversationId, sentAt }: typeof sent.$inferSelect): string | undefined {
    const { db } = this.#context.platform;
    const before = db
      .select({ at: max(sent.sentAt) })
      .from(sent)
      .where(and(eq(sent.conversationId, conversationId), lt(sent.number, number)))
      .get();
    const isBetween = between(ticketActivity.at, before?.at ?? 0, sentAt);
    return db
      .select({ id: tickets.id })
      .from(tickets)
      .innerJoin(ticketActivity, eq(ticketActivity.ticketId, tickets.id))
      .where(and(eq(tickets.conversationId, conversationId), eq(ticketActivity.type, "declined"), isBetween))
      .get()?.id;
  }

  #latestSent(address: string, which: SQL): Thread | undefined {
    return this.#context.platform.db
      .select({ conversationId: sent.conversationId, ticketId: sent.ticketId })
      .from(sent)
      .where(and(eq(sent.address, address), which))
      .orderBy(desc(sent.number))
      .get();
  }

  /** A proved mail comes first, as a forger can plant one under any id. */
  #ofOwnMail(address: string, ids: string[]): Thread | null {
    const conversationId = this.#context.platform.db
      .select({ conversationId: mails.conversationId })
      .from(mails)
      .where(and(eq(mails.address, address), inArray(mails.messageId, ids), ne(mails.state, "set_aside")))
      .orderBy(desc(eq(mails.proof, "passed")), desc(mails.number))
      .get()?.conversationId;
    if (!conversationId) return null;
    return this.#latestSent(address, eq(sent.conversationId, conversationId)) ?? { conversationId, ticketId: null };
  }
}
