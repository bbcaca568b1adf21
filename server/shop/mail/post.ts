import { eq } from "drizzle-orm";
import { missedMails } from "../../../schema/tables/shop/out-of-hours.ts";
import { letter, type Paragraph } from "../../outbox/letter.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import type { Threads } from "../inbox/threads.ts";
import type { Policies } from "../policy/policies.ts";
import { shopName } from "./shop-name.ts";

interface Posting {
  to: string;
  locale: string;
  /** The chat that a reply belongs to. */
  conversationId: string | null;
  /** Of a staff reply, whose bounce shows there. */
  ticketId?: string | null;
  /** Who wrote it. Left out, it is a notice that code worded. */
  by?: "agent" | "staff";
  /** It says that a person will answer. Such a notice need not say how to reach one. */
  promisesPerson?: boolean;
  /** Used unless the customer has mailed into that chat, whose subject is then kept. */
  subject: string;
  paragraphs: Paragraph[];
  chatUrl?: string | null;
}

/** Every mail to a customer but a code: signed by the shop, in its thread, and with a way back for a reply. */
export class Post {
  readonly #context: ShopContext;
  readonly #parts: { outbox: Outbox; policies: Policies; threads: Threads };

  constructor(context: ShopContext, parts: { outbox: Outbox; policies: Policies; threads: Threads }) {
    this.#context = context;
    this.#parts = parts;
  }

  shopName(): string {
    return shopName(this.#parts.policies.current().policy, this.#context.config);
  }

  /** Joins the caller's transaction, and gives the delivery's id. */
  send(posting: Posting): string {
    const { to, locale, conversationId, ticketId, by } = posting;
    const { subject, text, html } = letter(locale, posting.subject, [...posting.paragraphs, this.#footer(posting)]);
    const stamp = conversationId ? this.#parts.threads.stamp({ to, conversationId, ticketId, text }) : null;
    return this.#parts.outbox.enqueueMail({
      to,
      subject: stamp?.subject ?? subject,
      text,
      html,
      byStaff: by === "staff",
      messageId: stamp?.messageId,
      replyTo: stamp?.replyTo ?? undefined,
      headers: stamp?.inReplyTo ? { "In-Reply-To": stamp.inReplyTo, References: stamp.references.join(" ") } : {},
    });
  }

  /**
   * For a chat's events up to `throughSeq`. The chat may repeat its latest call, which then sends nothing. A lower
   * number is no repeat: a draft that staff send can overtake an earlier event's mail.
   */
  sendOnce(throughSeq: number, posting: Posting & { conversationId: string }): void {
    const { db, transaction } = this.#context.platform;
    const { conversationId } = posting;
    transaction(() => {
      const mailed = db.select().from(missedMails).where(eq(missedMails.conversationId, conversationId)).get();
      if (mailed?.throughSeq === throughSeq) return;
      db.insert(missedMails)
        .values({ conversationId, throughSeq })
        .onConflictDoUpdate({ target: missedMails.conversationId, set: { throughSeq } })
        .run();
      this.send(posting);
    });
  }

  #footer({ locale, by, promisesPerson, chatUrl }: Posting): Paragraph {
    const shop = this.shopName();
    const origin = by === "staff" ? shop : say(locale, by ? "byMail.fromAgent" : "byMail.automatic", { shop });
    const hasPerson = by === "staff" || (promisesPerson && by !== "agent");
    const person = !hasPerson && this.#context.config.mail?.inbound ? [say(locale, "byMail.person")] : [];
    const chat = chatUrl ? [{ url: chatUrl, label: say(locale, "byMail.chat") }] : [];
    return { footer: [[origin, ...person].join("\n"), ...chat] };
  }
}
