import type { ShownDraft } from "../../../schema/api/mail-drafts.ts";
import type { EventOf } from "../../../schema/domain/events.ts";
import { letter } from "../../outbox/letter.ts";
import type { MailReply, MailTerms, WaitingDraft } from "../../ports/mail-replies.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import type { Policies } from "../policy/policies.ts";
import type { Links } from "./links.ts";
import { hasOwnMail } from "./own-mails.ts";
import type { Post } from "./post.ts";
import { cardParagraphs, isFixedOutcome, promisesPerson, replyParagraphs, type Wording } from "./wording.ts";

interface Parts {
  policies: Policies;
  post: Post;
  links: Links;
}

export interface AssistantsCard {
  conversationId: string;
  /** The verified address. */
  email: string;
  locale: string;
  card: EventOf<"proposal">;
}

/** Writes the mails of chats that are answered by mail, and those with the cards that an assistant cannot confirm. */
export class MailReplies {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  terms(): MailTerms {
    return { mode: this.#parts.policies.current().policy.mail, canLink: this.#parts.links.base !== null };
  }

  send({ conversationId, to: email, locale, ticketId, events: all, waiting }: MailReply): void {
    const { post, links, policies } = this.#parts;
    const events = all.filter((event) => event.type !== "receipt" || !hasOwnMail(this.#context.platform.db, event));
    // The ledger's mail is then the whole answer.
    if (events.length === 0 || (events.length < all.length && events.every(isFixedOutcome))) return;

    const target = { conversationId, email };
    const linkFor: Wording["linkFor"] = (event) =>
      event.type === "proposal"
        ? links.to("confirm", { ...target, proposalId: event.proposalId, cameBy: "mail" }, locale)
        : links.to("verify", { ...target, seq: event.seq }, locale);
    const authors = events.flatMap((event) => (event.type === "message" ? event.author : []));
    post.sendOnce(Math.max(...all.map(({ seq }) => seq)), {
      to: email,
      locale,
      conversationId,
      ticketId,
      by: (["staff", "agent"] as const).find((author) => authors.includes(author)),
      promisesPerson: promisesPerson(events),
      subject: this.#subject(locale),
      paragraphs: replyParagraphs(events, waiting, { locale, timezone: policies.current().policy.timezone, linkFor }),
      chatUrl: links.to("chat", target, locale),
    });
  }

  sendCard({ conversationId, email, locale, card }: AssistantsCard): void {
    const { post, links, policies } = this.#parts;
    const url = links.to(
      "confirm",
      { conversationId, email, proposalId: card.proposalId, cameBy: "assistant" },
      locale,
    );
    if (!url) return;
    const wording = { locale, timezone: policies.current().policy.timezone, linkFor: () => url };
    post.sendOnce(card.seq, {
      to: email,
      locale,
      conversationId,
      subject: say(locale, "assistant.card.subject"),
      paragraphs: [say(locale, "confirm.cameBy.assistant", { email }), ...cardParagraphs(card, wording)],
    });
  }

  /** For staff, and so with no link that works. */
  show({ id, to, subject, locale, text, cards, createdAt }: WaitingDraft): ShownDraft {
    const wording = { locale, timezone: this.#parts.policies.current().policy.timezone, linkFor: () => null };
    return {
      id,
      to,
      subject: subject ? subject.replace(/^(re: *)*/i, "Re: ") : this.#subject(locale),
      text,
      cards: cards.map((card) => letter(locale, "", cardParagraphs(card, wording)).text.trim()),
      createdAt: new Date(createdAt).toISOString(),
    };
  }

  #subject(locale: string): string {
    return say(locale, "byMail.subject", { shop: this.#parts.post.shopName() });
  }
}
