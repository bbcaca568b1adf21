import { fail, ok } from "../../../schema/result.ts";
import { wordsOf } from "../../agent/recent-messages.ts";
import type { ChatContext } from "../../conversation/chat-context.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import { escalate, plainEscalation, takeOver } from "../../conversation/handoff/modes.ts";
import { honourPersonRequest } from "../../conversation/handoff/person-request.ts";
import { requeue } from "../../conversation/handoff/requeue.ts";
import { excerpt } from "../../conversation/handoff/root-cause.ts";
import { setContact } from "../../conversation/identity/contact.ts";
import { resumeAfterVerification, VERIFICATION_LIFE_MS, verify } from "../../conversation/identity/verification.ts";
import { MAIL_VISITOR } from "../../conversation/mail/answer-again.ts";
import { acceptMailedPhoto } from "../../conversation/photos.ts";
import { photosOf } from "../../conversation/proposals/complaints.ts";
import { keepReplayPoint } from "../../conversation/store/fork.ts";
import { addInput, addJob } from "../../conversation/store/queues.ts";
import { expireWhatIsDue } from "../../conversation/turn/timers.ts";
import type { DeliveredMail, MailOutcome } from "../../ports/mail-door.ts";
import { answerByMail } from "./answer-by-mail.ts";

const NOTHING_TO_READ = "This mail has no words or photo that the agent can read. It has had no answer.";

/**
 * One From address at one chat. It is no `Visit`: a mail can only say something, and never enters a code or taps a
 * card, so its words are searched for neither.
 */
export class MailVisit {
  readonly #conversation: Conversation;
  readonly #chat: ChatContext;
  readonly #address: string;

  constructor(conversation: Conversation, address: string) {
    this.#conversation = conversation;
    this.#chat = conversation.chat;
    this.#address = address;
  }

  deliver(mail: DeliveredMail): Promise<MailOutcome> {
    const { store } = this.#chat;
    return this.#conversation.serve(async () => {
      const isRepeat = store.exists && store.hasSeen(mail.id);
      if (store.exists) expireWhatIsDue(this.#chat);
      const outcome = isRepeat
        ? ok([])
        : (this.#refusal(mail) ?? this.#conversation.runner.advanceAfter(() => this.#take(mail)));
      // No model is waited for, and the next mail finds this one's ticket.
      if (outcome.ok && this.#chat.state.mode !== "agent") await this.#conversation.advance();
      return outcome;
    });
  }

  #refusal({ customer, text, photos }: DeliveredMail): MailOutcome | null {
    const { store } = this.#chat;
    if (!store.exists) return null;
    const { ownerEmail, inboxLost } = store.state;
    if (ownerEmail !== null && ownerEmail !== customer?.email) return fail("unproved", "The chat is verified.");
    if (inboxLost) return fail("lost_mailbox", "Someone else may be reading that mailbox.");
    return text === "" && !photos.some(Boolean) ? fail("empty", "There is nothing to answer.") : null;
  }

  /** Its words and its photos are stored in one write, so they make one turn. */
  #take(mail: DeliveredMail): MailOutcome {
    const chat = this.#chat;
    const { id, subject, language, proof, ticket } = mail;
    const isFirst = !chat.store.exists;
    if (isFirst) this.#conversation.create(null);
    chat.store.markSeen(id);
    if (ticket && chat.state.mode === "agent") {
      takeOver(chat, ticket.id);
      if (!ticket.isClaimed) requeue(chat, ticket.id);
    }
    this.#identify(mail);

    const replacesDraft = Boolean(chat.state.mail?.draft);
    const text = mail.text || (isFirst ? subject : "");
    const toStaff = mail.toStaff ?? (text === "" && !mail.photos.some(Boolean) ? NOTHING_TO_READ : null);
    if (this.#address)
      answerByMail(chat, { address: this.#address, subject, text, language, silent: toStaff !== null });
    const message = { text, mail: { subject, proof, isFirst } };
    chat.store.append({ type: "message", messageId: id, author: "customer", ...message });
    keepReplayPoint(chat, undefined);
    chat.store.update({ turnOpen: true, activeAt: chat.platform.now() });
    const known = photosOf(chat).ids;
    // A photo alone goes to whoever asked for it, as in the widget. The router would have no words to go on.
    const isPhotoAlone = text === "" && !replacesDraft;
    if (!isPhotoAlone) addInput(chat, { type: "message", text: wordsOf(message) });
    const photoIds = mail.photos.map((photo) => (photo && acceptMailedPhoto(chat, photo)?.photoId) ?? null);
    if (isPhotoAlone && photosOf(chat).ids.length === known.length) addInput(chat, { type: "message", text });

    const rootCause = `${toStaff}${text && ` It says: "${excerpt(text)}"`}`;
    const isDoubted = proof === "failed" || proof === "several_senders";
    if (toStaff) escalate(chat, { ...plainEscalation(isDoubted ? "verification_failed" : "no_progress"), rootCause });
    else honourPersonRequest(chat, text);
    return ok(photoIds);
  }

  #identify({ customer }: DeliveredMail): void {
    const chat = this.#chat;
    const { customer: current, ownerEmail, lastSeq, activeAt, browsersUntil, ticketId } = chat.state;
    if (!customer) {
      chat.store.update({ claimedEmail: this.#address || null });
      setContact(chat, this.#address || null);
    } else if (current) {
      // A verified browser keeps the chat, for no longer than it would have without this mail.
      chat.store.update({ browsersUntil: browsersUntil ?? activeAt + VERIFICATION_LIFE_MS });
      // The ticket may have begun with a mail that was not proved.
      if (ticketId) addJob(chat, { type: "identify_ticket", ticketId, customer });
    } else {
      verify(chat, MAIL_VISITOR, customer);
      if (ownerEmail === null && lastSeq > 0) resumeAfterVerification(chat);
    }
  }
}
