import { desc, eq } from "drizzle-orm";
import type { Action } from "../../../schema/domain/action.ts";
import { cases } from "../../../schema/tables/shop/cases.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import { nameOwnRequest, sayRequest } from "../../actions/request-wording.ts";
import type { Paragraph } from "../../outbox/letter.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import { MAILED_LINK_MS } from "../../ports/mail-replies.ts";
import { overlap } from "../../rules/continuation.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import type { Post } from "../mail/post.ts";
import { viewOf } from "./view.ts";

const RECENT_QUOTES = 20;

/** Reaches a request's customer. Each call stores rows in the caller's transaction. */
export class RequestNews {
  readonly #context: ShopContext;
  readonly #outbox: Outbox;
  readonly #post: Post;

  constructor(context: ShopContext, outbox: Outbox, post: Post) {
    this.#post = post;
    this.#context = context;
    this.#outbox = outbox;
  }

  /** Only the latest chat mails what its customer misses. */
  tellChats({ chats }: Pick<RequestRow, "chats">, update: ShopUpdate): void {
    for (const id of chats) this.#outbox.enqueueUpdate(id, id === chats.at(-1) ? update : { ...update, noMail: true });
  }

  tellUnverified({ unverifiedChat }: RequestRow, how: "handled" | "closed"): void {
    if (unverifiedChat) this.#outbox.enqueueUpdate(unverifiedChat, { type: "request_news", how });
  }

  /** It goes in the thread of the chat that made the entry, or of the latest that follows the request. */
  mail(about: EntryRow | RequestRow, subject: string, paragraphs: Paragraph[]): string {
    const conversationId = "chats" in about ? (about.chats.at(-1) ?? null) : about.conversationId;
    return this.#post.send({ to: about.customerEmail, locale: about.locale, conversationId, subject, paragraphs });
  }

  /** For a request that no verified chat follows: the order's address hears where it stands. */
  mailState(request: RequestRow, ...more: string[]): void {
    if (request.chats.length > 0) return;
    const view = viewOf(this.#context.platform.db, request);
    const subject = view.own
      ? nameOwnRequest(request.locale, view)
      : say(request.locale, "request.subject", { order: request.action.order.number });
    this.mail(request, subject, [sayRequest(request.locale, view), ...more]);
  }

  /** Takes back the cards that were made for these lines before `entryId`, or with null before now. */
  closeProposals(email: string, action: Action, entryId: string | null, exceptIn: string | null = null): void {
    const { db, now } = this.#context.platform;
    const quotes = db
      .select()
      .from(cases)
      .where(eq(cases.customerEmail, email))
      .orderBy(desc(cases.position))
      .limit(RECENT_QUOTES)
      .all()
      .filter(({ order }) => order.source === action.order.source && order.id === action.order.id)
      // An approval takes over the case of its ticket's chat, where a card may still be open.
      .filter((quote) => quote.entryId === null || quote.entryId === entryId)
      .filter((quote) => now() - quote.inputs.at < 2 * MAILED_LINK_MS)
      .filter(({ request, conversationId }) => conversationId !== exceptIn && overlap(request, action));
    for (const id of new Set(quotes.map(({ conversationId }) => conversationId))) {
      this.#outbox.enqueueUpdate(id, { type: "quotes_outdated", action, entryId, noMail: true });
    }
  }
}
