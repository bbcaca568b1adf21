import type { LiveEvent, StoredEvent } from "../../../schema/domain/events.ts";
import type { Channel } from "../../conversation/channel.ts";
import type { ChatContext } from "../../conversation/chat-context.ts";
import { Readers } from "../../streams/readers.ts";

export const TOKEN_LIFE_MS = 7 * 24 * 60 * 60_000;
const REPLY_TOKEN_LIFE_MS = 30 * 60_000;

/** `replies` reads what staff wrote and nothing else. `sign_out` can only end the chat's other tokens. */
export type Access = "all" | "replies" | "sign_out";

/** The browsers that hold one chat: their tokens, and their open streams, which end with those tokens. */
export class Browsers extends Readers implements Channel {
  readonly #chat: ChatContext;

  constructor(chat: ChatContext) {
    super((send) => chat.barrier.pass(send));
    this.#chat = chat;
  }

  get isConnected(): boolean {
    return this.count > 0;
  }

  override publish(event: StoredEvent | LiveEvent): void {
    if (this.#areOutlived()) this.endAllBut([]);
    super.publish(event);
  }

  /** A browser that loses the chat can still end it, as that is where the shop's sign-out happens. */
  verified(visitorId: string): void {
    const { tokenIds, formerTokenIds } = this.#chat.state;
    this.#chat.store.update({
      browsersUntil: null,
      tokenIds: tokenIds.filter((id) => id === visitorId),
      formerTokenIds: [...formerTokenIds, ...tokenIds.filter((id) => id !== visitorId)],
    });
    this.endReplyTokens();
  }

  contactChanged(): void {
    this.endReplyTokens();
  }

  disconnect(): void {
    this.endAllBut([]);
  }

  accessOf(tokenId: string): Access | null {
    const { store, platform } = this.#chat;
    if (!store.exists) return null;
    const { tokenIds, formerTokenIds, replyTokens, activeAt } = store.state;
    const now = platform.now();
    if (replyTokens.some(({ id, until }) => id === tokenId && now < until)) return "replies";
    if (now - activeAt >= TOKEN_LIFE_MS) return null;
    if (tokenIds.includes(tokenId)) return this.#areOutlived() ? "sign_out" : "all";
    return formerTokenIds.includes(tokenId) ? "sign_out" : null;
  }

  /** Why a token that this chat made has no access, where its browser should say so or act on it. */
  endingOf(tokenId: string): "moved" | "signed_out" | undefined {
    const { store } = this.#chat;
    if (this.accessOf(tokenId) === "sign_out") return "moved";
    return store.exists && store.state.tokenIds.length === 0 ? "signed_out" : undefined;
  }

  /** A browser has acted, so the verification is alive by its own doing again. */
  noteActivity(): void {
    const { store, state } = this.#chat;
    if (state.browsersUntil !== null) store.write(() => store.update({ browsersUntil: null }));
  }

  addToken(id: string): void {
    this.#chat.store.update({ tokenIds: [...this.#chat.state.tokenIds, id] });
  }

  addReplyToken(id: string): void {
    const { store, state, platform } = this.#chat;
    const now = platform.now();
    const live = state.replyTokens.filter(({ until }) => now < until);
    store.update({ replyTokens: [...live, { id, until: now + REPLY_TOKEN_LIFE_MS }] });
  }

  endAllTokens(): void {
    this.#chat.store.update({ tokenIds: [], formerTokenIds: [] });
    this.endReplyTokens();
  }

  endReplyTokens(): void {
    this.#chat.store.update({ replyTokens: [] });
    this.endAllBut(this.#chat.state.tokenIds);
  }

  /** Their own verification has run out, and mail has kept the chat's alive. */
  #areOutlived(): boolean {
    const { state, platform } = this.#chat;
    return state.browsersUntil !== null && state.browsersUntil <= platform.now();
  }
}
