import type { CustomerMessage, Obstacle, QueueStatus } from "../../schema/api/widget.ts";
import type { Photo, PhotoFile } from "../../schema/domain/photo.ts";
import { ok, type Result } from "../../schema/result.ts";
import type { NotPromise } from "../ports/platform.ts";
import type { ChatContext } from "./chat-context.ts";
import type { Conversation } from "./conversation.ts";
import { withdrawEscalation } from "./handoff/modes.ts";
import { ticketsBeside } from "./handoff/tickets-beside.ts";
import { contactOf, noteLostInbox, setContact, shownContact } from "./identity/contact.ts";
import { acceptCode, type CodeFailure, noteCodeSent } from "./identity/verification.ts";
import { isTicketWithheld } from "./identity/visibility.ts";
import { goOnInChat } from "./mail/switching.ts";
import { prepareMessage } from "./messages.ts";
import { acceptPhoto } from "./photos.ts";
import { answerProposal } from "./proposals/proposals.ts";
import { askForPerson, rateChat, stopReply } from "./taps.ts";
import { expireWhatIsDue } from "./turn/timers.ts";

export type Admission = Result<null, "unauthorized">;
export type Refusal = Extract<Admission, { ok: false }>;
export type Reply<Value, Code extends string = never> = Promise<Result<Value, Code | "unauthorized">>;

/** What a customer can do in a chat, on any channel. A channel extends it, and says who is let in. */
export abstract class Visit {
  protected readonly chat: ChatContext;

  /** `visitorId` is the channel's name for who is calling. It must be unique across channels. */
  constructor(
    protected readonly conversation: Conversation,
    protected readonly visitorId: string,
  ) {
    this.chat = conversation.chat;
  }

  /** Asked before each call and again just before its write, with no wait between. It refuses if there is no chat. */
  protected abstract admission(): Admission;

  /** What the turn logs carries `traceId`. A code in the text counts as a guess from `ip`. */
  postMessage(message: CustomerMessage, traceId?: string, ip = ""): Reply<null, "rate_limited"> {
    return this.admit(async () => {
      if (this.chat.store.hasSeen(message.id)) return ok(null);
      const storeMessage = await prepareMessage(this.chat, this.visitorId, message, ip);
      const admission = this.admission();
      const accepted = admission.ok ? this.conversation.runner.advanceAfter(storeMessage) : admission;
      if (accepted.ok) this.chat.traceId = traceId;
      return accepted;
    });
  }

  postPhoto(bytes: PhotoFile["bytes"]): Reply<Photo, "invalid_input" | "too_many_photos"> {
    return this.act(() => {
      goOnInChat(this.chat);
      return acceptPhoto(this.chat, bytes);
    });
  }

  requestCode(email: string, ip: string): Reply<void, "rate_limited" | "mail_unavailable"> {
    const { chat } = this;
    return this.admit(async () => {
      const sent = await chat.shop.sendCode({ conversationId: chat.store.id, email, locale: chat.state.locale, ip });
      return sent.ok ? this.act(() => ok(noteCodeSent(chat, email, sent.value))) : sent;
    });
  }

  submitCode(code: string, ip: string): Reply<null, CodeFailure> {
    return this.admit(async () => {
      const verdict = await this.chat.shop.checkCode(this.chat.store.id, code, ip);
      return this.act(() => acceptCode(this.chat, this.visitorId, code, verdict));
    });
  }

  answerProposal(
    proposalId: string,
    answer: "confirm" | "decline",
    option?: string,
  ): Reply<null, "not_found" | "stale" | "invalid_input"> {
    return this.act(() => answerProposal(this.chat, proposalId, answer, option));
  }

  /** Ends the reply that is being written. With none, it does nothing. */
  stop(): Reply<void> {
    return this.act(() => ok(stopReply(this.chat)));
  }

  rate(score: number): Reply<null, "rate_limited"> {
    return this.act(() => rateChat(this.chat, score));
  }

  escalate(cannotVerify?: Obstacle | null): Reply<null, "rate_limited"> {
    return this.act(() => {
      goOnInChat(this.chat);
      if (cannotVerify === "lost_mailbox") noteLostInbox(this.chat);
      return askForPerson(this.chat, cannotVerify);
    });
  }

  withdrawEscalation(): Reply<void> {
    return this.act(() => ok(withdrawEscalation(this.chat)));
  }

  queueStatus(): Reply<QueueStatus> {
    const { chat } = this;
    return this.admit(async () => {
      const { ticketId } = chat.state;
      const latest = ticketId ?? ticketsBeside(chat).findLast((id) => !isTicketWithheld(chat, id)) ?? null;
      const status = await chat.shop.queueStatus(latest, shownContact(chat));
      return ok(ticketId ? status : { ...status, place: null });
    });
  }

  setContact(email: string): Reply<null, "conflict"> {
    const { chat } = this;
    return this.admit(async () => {
      const noted = contactOf(chat).proven ? ok(null) : await chat.shop.noteContact(chat.store.id, email);
      return noted.ok ? this.act(() => setContact(chat, email)) : noted;
    });
  }

  /** Stores what the customer did, and begins the work that follows from it. */
  protected act<Value>(work: () => Value & NotPromise<Value>): Promise<Value | Refusal> {
    return this.admit(() =>
      this.conversation.runner.advanceAfter<Value>(() => {
        this.chat.store.update({ activeAt: this.chat.platform.now() });
        return work();
      }),
    );
  }

  /** The admission can end while `call` waits, so after a wait it writes only through `act`. */
  protected admit<Value>(call: () => Value | Promise<Value>, admission = this.admission()): Promise<Value | Refusal> {
    return this.conversation.serve(async () => {
      if (!admission.ok) return admission;
      expireWhatIsDue(this.chat);
      return call();
    });
  }
}
