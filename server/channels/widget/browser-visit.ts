import { isStaffReply, type StoredEvent } from "../../../schema/domain/events.ts";
import type { PhotoPart } from "../../../schema/domain/photo.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { withRows } from "../../actions/cards.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import { dropAgentWork } from "../../conversation/handoff/modes.ts";
import {
  DIFFERENT_CUSTOMER,
  lapse,
  resumeAfterVerification,
  verify,
} from "../../conversation/identity/verification.ts";
import { asShown } from "../../conversation/identity/visibility.ts";
import { isByMail, settledSeq } from "../../conversation/mail/state.ts";
import { noteSeen } from "../../conversation/missed.ts";
import { NO_SUCH_PHOTO, readPhoto } from "../../conversation/store/photo-files.ts";
import { type Admission, type Refusal, type Reply, Visit } from "../../conversation/visit.ts";
import type { History } from "../../ports/conversation-api.ts";
import type { NotPromise } from "../../ports/platform.ts";
import type { Identity } from "../../ports/shop-api.ts";
import type { Frame } from "../../streams/readers.ts";
import type { Access, Browsers } from "./browsers.ts";

const ENDED = "This conversation token has ended. Start a new conversation.";

interface Opening {
  identityToken: string | null;
  locale: string | null;
  history?: History;
}

/** One browser in one chat. Its `visitorId` is the id inside its token, which is checked against the chat's own row. */
export class BrowserVisit extends Visit {
  readonly #browsers: Browsers;

  constructor(conversation: Conversation, browsers: Browsers, tokenId: string) {
    super(conversation, tokenId);
    this.#browsers = browsers;
  }

  protected admission(...lesser: Access[]): Admission {
    const access = this.#browsers.accessOf(this.visitorId);
    if (access === "all" || (access && lesser.includes(access))) return ok(null);
    return fail("unauthorized", ENDED, { reason: this.#browsers.endingOf(this.visitorId) });
  }

  start({ identityToken, locale, history }: Opening): Promise<Result<null, "invalid_token">> {
    const { chat, conversation } = this;
    return conversation.serve(async () => {
      const identity = identityToken === null ? null : await chat.shop.checkIdentityToken(identityToken, chat.store.id);
      if (identity && !identity.ok) return identity;
      chat.store.write(() => {
        conversation.create(locale, history);
        this.#browsers.addToken(this.visitorId);
        if (identity) this.#adopt(identity.value);
      });
      if (chat.state.customer) void conversation.advance();
      return ok(null);
    });
  }

  /** `different_customer` also ends every token of this chat. */
  identify(identityToken: string): Reply<null, "invalid_token" | "different_customer"> {
    const { chat } = this;
    return this.admit(async () => {
      const identity = await chat.shop.checkIdentityToken(identityToken, chat.store.id);
      if (!identity.ok) return identity;
      return this.act(() => {
        const wasVerified = chat.state.customer !== null;
        const adopted = this.#adopt(identity.value);
        if (!adopted.ok) this.#signOutEveryone();
        else if (!wasVerified && chat.state.customer) resumeAfterVerification(chat);
        return adopted;
      });
    });
  }

  signOut(): Reply<void> {
    const end = (): void => (this.#readsOnlyReplies() ? this.#browsers.endReplyTokens() : this.#signOutEveryone());
    return this.admit(() => ok(this.conversation.runner.advanceAfter(end)), this.admission("replies", "sign_out"));
  }

  /** Cards are worded in `language`, as a page's may differ from the one that the chat began in. */
  events(after: number, language = ""): Reply<StoredEvent[]> {
    const word = (event: StoredEvent): StoredEvent => withRows(event, language || this.chat.state.locale);
    return this.admit(() => ok(this.#shownEvents(after).map(word)), this.admission("replies"));
  }

  /** Server-sent events, encoded. */
  stream(after: number, language = ""): Reply<ReadableStream<Uint8Array>> {
    return this.admit(() => {
      // A reader who joins in mid-reply gets its beginning as one delta.
      const begun = this.chat.draft && !isByMail(this.chat) ? [{ type: "delta" as const, ...this.chat.draft }] : [];
      const [onlyReplies, locale] = [this.#readsOnlyReplies(), language || this.chat.state.locale];
      const view = (event: Frame): Frame | null => {
        if (onlyReplies && !isStaffReply(event)) return null;
        return "seq" in event ? withRows(event, locale) : event;
      };
      return ok(this.#browsers.open(this.visitorId, [...this.#shownEvents(after), ...begun], view));
    }, this.admission("replies"));
  }

  photo(photoId: string, part: number): Reply<PhotoPart, "not_found"> {
    const isShown = (): boolean =>
      this.#shownEvents(0).some((event) => event.type === "photo" && event.photoId === photoId);
    return this.admit(() =>
      this.chat.state.withheld && !isShown() ? NO_SUCH_PHOTO : readPhoto(this.chat, photoId, part),
    );
  }

  /** The events up to `seq` need no mail. Not an act of the customer's: an open tab must not keep a verification alive. */
  markSeen(seq: number): Reply<void> {
    return this.admit(() => ok(this.chat.store.write(() => noteSeen(this.chat, seq))), this.admission("replies"));
  }

  /** Nothing is stored, and it keeps no verification alive. */
  noteTyping(): Reply<void> {
    return this.admit(() => ok(this.conversation.runner.hold.noteTyping()));
  }

  override async postMessage(...sent: Parameters<Visit["postMessage"]>): ReturnType<Visit["postMessage"]> {
    const posted = await super.postMessage(...sent);
    if (posted.ok) this.#browsers.noteActivity();
    return posted;
  }

  protected override act<Value>(work: () => Value & NotPromise<Value>): Promise<Value | Refusal> {
    return super.act<Value>(() => {
      this.#browsers.noteActivity();
      return work();
    });
  }

  #readsOnlyReplies(): boolean {
    return this.#browsers.accessOf(this.visitorId) === "replies";
  }

  #shownEvents(after: number): StoredEvent[] {
    const shown = this.chat.store
      .eventsAfter(after)
      .filter(({ seq }) => seq <= settledSeq(this.chat))
      .map((event) => asShown(this.chat, event));
    return this.#readsOnlyReplies() ? shown.filter(isStaffReply) : shown;
  }

  #adopt(identity: Identity): Result<null, "different_customer"> {
    const { chat } = this;
    if (identity.customer) return verify(chat, this.visitorId, identity.customer);
    const { ownerEmail } = chat.state;
    if (ownerEmail !== null && identity.email !== ownerEmail) return DIFFERENT_CUSTOMER;
    chat.store.update({ claimedEmail: identity.email });
    return ok(null);
  }

  /** Nobody is left to read an answer or to confirm anything. */
  #signOutEveryone(): void {
    const { chat } = this;
    this.#browsers.endAllTokens();
    // Their mail still gets its answer.
    if (isByMail(chat)) return;
    dropAgentWork(chat);
    // For staff, whose ticket stays open.
    if (chat.state.mode !== "agent") chat.tell("chat.left");
    if (chat.state.customer) lapse(chat);
  }
}
