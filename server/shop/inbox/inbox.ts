import { createHash, randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { MailReceipt } from "../../../schema/api/inbox.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { type MailRow, inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { within } from "../../ports/waiting.ts";
import type { ShopContext } from "../context.ts";
import type { Policies } from "../policy/policies.ts";
import { noteAddress } from "../privacy/holdings.ts";
import { withoutCreditCodes } from "./credit-codes.ts";
import { ORIGINAL, storeFile } from "./files.ts";
import type { MailTickets } from "./mail-tickets.ts";
import { LONGEST_MESSAGE, type Placement, place, setAside } from "./placement.ts";
import { isBetterProved } from "./proof.ts";
import { type Threads, threadIds } from "./threads.ts";

/** A mail as its channel has read it. `evidence` says of each attachment whether it is meant as a photo. */
export interface Arrival {
  mail: InboundMail;
  evidence: boolean[];
}

/** Whoever is given a conversation's id can usually read the mail there at once. */
const WAIT_FOR_CONVERSATION_MS = 3000;

interface Parts {
  outbox: Outbox;
  policies: Policies;
  threads: Threads;
  mailTickets: MailTickets;
}

function contentDigestOf({ subject, original, attachments }: InboundMail): string {
  const hash = createHash("sha256").update(JSON.stringify([subject, original]));
  for (const { bytes } of attachments) hash.update(bytes);
  return hash.digest("hex");
}

/** Takes mail in. One transaction stores a mail, places it and queues its delivery, so it is handled once. */
export class Inbox {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  async receive(arrival: Arrival): Promise<MailReceipt> {
    const contentDigest = contentDigestOf(arrival.mail);
    const conversationId = this.#context.platform.transaction(() => this.#take(arrival, contentDigest));
    if (conversationId) await this.delivered(conversationId);
    return { conversationId };
  }

  /** Call it in the transaction that gives a mail its conversation. */
  dispatch(mailId: string, conversationId: string, address: string): void {
    if (address) noteAddress(this.#context, conversationId, address);
    this.#parts.outbox.enqueueUpdate(conversationId, { type: "inbound_mail", mailId });
  }

  async delivered(conversationId: string): Promise<void> {
    await within(
      WAIT_FOR_CONVERSATION_MS,
      this.#parts.outbox.flush({ channel: "conversation", target: conversationId }),
    );
  }

  #take(arrival: Arrival, contentDigest: string): string | null {
    const { mail } = arrival;
    const twins = this.#twinsOf(mail);
    const store = (placement: Placement): MailRow => this.#store(arrival, contentDigest, placement);
    const [first] = twins;
    if (first) {
      if (!twins.some((twin) => twin.contentDigest === contentDigest)) store(setAside("repeat"));
      return first.cause === "restored" ? null : first.conversationId;
    }

    const { threads, policies, mailTickets } = this.#parts;
    if (mail.automatic) {
      const { id } = store(setAside(mail.automatic.kind));
      const bounced = mail.automatic.kind === "bounce" && mailTickets.noteBounce(id, mail);
      if (bounced) this.#update(id, { ticketId: bounced.ticketId, concerns: bounced.address });
      return null;
    }

    const thread = mail.from && threads.find(mail.from.address, mail);
    const read = thread ? { ...mail, text: threads.newWords(mail, thread) } : mail;
    const placement = place(this.#context, policies.current().policy, read, thread);
    const { id, address, state, conversationId } = this.#store({ ...arrival, mail: read }, contentDigest, placement);
    if (!conversationId) {
      mailTickets.noteFlood();
      return null;
    }
    const { answers } = placement;
    // A held mail finds its ticket as it is delivered, when the mails before it have opened theirs.
    if (answers && state === "held") this.#update(id, { ticketId: answers.ticketId });
    else if (answers) this.#update(id, { ticketId: mailTickets.follow({ address, conversationId }, answers) });
    this.dispatch(id, conversationId, address);
    return conversationId;
  }

  /**
   * The earlier mails that this one repeats, oldest first. Anyone can write any Message-ID, so it counts only with the
   * same From address, and never against a mail that is better proved.
   */
  #twinsOf({
    from,
    messageId,
    digest,
    proof,
  }: InboundMail): Pick<MailRow, "contentDigest" | "conversationId" | "cause">[] {
    const { contentDigest, conversationId, cause } = mails;
    const twins = this.#context.platform.db
      .select({ contentDigest, conversationId, cause, proof: mails.proof })
      .from(mails)
      .where(and(eq(mails.address, from?.address ?? ""), eq(mails.messageId, messageId ?? digest)))
      .orderBy(mails.number)
      .all();
    return twins.filter((twin) => !isBetterProved(proof, twin.proof));
  }

  #store({ mail, evidence }: Arrival, contentDigest: string, { state, cause, conversationId }: Placement): MailRow {
    const { db, now } = this.#context.platform;
    const { from, subject, text, original, language, proof, attachments } = withoutCreditCodes(db, mail);
    const [concerns] = mail.bounce?.recipients ?? [];
    const row = db
      .insert(mails)
      .values({
        id: randomUUID(),
        messageId: mail.messageId ?? mail.digest,
        contentDigest,
        address: from?.address ?? "",
        name: from?.name ?? "",
        concerns: concerns && canonicalEmail(concerns),
        subject,
        text: text.slice(0, LONGEST_MESSAGE).toWellFormed(),
        language,
        references: threadIds(mail),
        attachments: attachments.map(({ name, mediaType, inline, bytes }, index) => ({
          name,
          mediaType,
          inline,
          size: bytes.length,
          isEvidence: evidence[index] === true,
          photoId: null,
        })),
        proof,
        state,
        cause,
        sign: mail.automatic?.sign,
        conversationId,
        receivedAt: now(),
      })
      .returning()
      .get();
    storeFile(db, row.id, ORIGINAL, new TextEncoder().encode(original));
    for (const [index, { bytes }] of attachments.entries()) storeFile(db, row.id, index, bytes);
    if (state === "set_aside") this.#context.rearm();
    return row;
  }

  #update(id: string, changes: Partial<MailRow>): void {
    this.#context.platform.db.update(mails).set(changes).where(eq(mails.id, id)).run();
  }
}
