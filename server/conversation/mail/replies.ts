import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { MailState, ReplyPart } from "../../../schema/stored/mail-state.ts";
import type { MailedEvent, MailTerms } from "../../ports/mail-replies.ts";
import type { ChatContext } from "../chat-context.ts";
import { requireVerification } from "../identity/verification.ts";
import { addJob } from "../store/queues.ts";
import { keepAsDraft, settleOutdatedDraft } from "./drafts.ts";
import { isForTheCustomer } from "./jobs.ts";
import { isByMail, updateMail } from "./state.ts";
import { stillHolds } from "./still-holds.ts";
import { takeBack } from "./take-back.ts";
import { passMailToStaff } from "./to-staff.ts";

// A chat that is answered by mail stores its events as any other does. Once it has come to rest, those since the last
// time are sorted: into one mail, into a draft for staff, or out of the log, which so holds only what was sent.

const NO_LINK = "The agent's reply needed a link, and none can be made while the configuration has no publicUrl.";

export function hasEventsToSort(chat: ChatContext): boolean {
  const { mail, lastSeq } = chat.state;
  return mail !== null && isByMail(chat) && (mail.through < lastSeq || mail.answers !== null);
}

/** Does nothing if the chat has moved on while the Shop was asked, as it is then called again. */
export async function sortEvents(chat: ChatContext): Promise<void> {
  const { state: before } = chat;
  const terms = await chat.shop.mailTerms();
  if (chat.store.exists && chat.state === before && before.mail) {
    const { mail } = before;
    chat.store.writeStep(() => sort(chat, mail, terms));
  }
}

function isPart(event: StoredEvent): event is ReplyPart {
  return ["message", "order", "proposal", "verification_required"].includes(event.type);
}

function isAgents(part: ReplyPart): boolean {
  return part.type !== "message" || part.author === "agent";
}

function isModels(part: ReplyPart): boolean {
  return part.type === "message" && part.author === "agent" && !part.fixed;
}

function sort(chat: ChatContext, mail: MailState, { mode, canLink }: MailTerms): void {
  const { store } = chat;
  // Each answer that still waits for the proof carries a link, as the earlier mail may be lost.
  const waitsForProof = chat.state.mode === "agent" && chat.state.concerns.some((held) => held.needsVerification);
  const hasLink = store.eventsAfter(mail.through).some(({ type }) => type === "verification_required");
  if (mail.answers === "mail" && waitsForProof && !hasLink) requireVerification(chat);

  const said = store
    .eventsAfter(mail.through)
    .filter(isForTheCustomer)
    .filter(({ seq }) => !mail.passedOver.includes(seq));
  // What follows a Confirm is code's own account of it, which needs no reader.
  const isNews = (event: MailedEvent): boolean =>
    event.type === "receipt" ||
    (event.type === "message" && event.fixed === "outcome") ||
    mail.news.includes(event.seq);
  const events = said.filter((event) => stillHolds(chat, event, said));
  const ownParts = (some: MailedEvent[]): ReplyPart[] => some.filter((event) => !isNews(event)).filter(isPart);
  const parts = ownParts(events);

  const lacksLink = !canLink && parts.some(({ type }) => type === "proposal" || type === "verification_required");
  const isAnswer = mail.answers !== null || parts.some(isModels);
  const isUnwanted = mail.answers === "staff_only" || lacksLink || (isAnswer && chat.state.mode === "staff");
  const isHeld = isUnwanted || (isAnswer && mode !== "answer");

  if (isHeld) {
    const { questions } = chat.state;
    const cards = takeBack(chat, mail.through, ownParts(said));
    if (!isUnwanted && parts.some(isAgents)) keepAsDraft(chat, { parts, cards, questions });
  }
  queueMails(chat, mail.to, isHeld ? events.filter(isNews) : events);
  if (mail.answers) settleOutdatedDraft(chat);
  const provedAs = chat.state.customer ?? mail.provedAs;
  updateMail(chat, { through: chat.state.lastSeq, news: [], passedOver: [], answers: null, provedAs });
  store.announceAfter(mail.through);
  if (lacksLink) {
    passMailToStaff(chat, NO_LINK);
    updateMail(chat, { answers: mail.answers });
  }
}

/**
 * One mail, but for what staff wrote: that is never sent as automatic, nor the agent's words as theirs. Only notices
 * may stand before it, such as the one that names the request which they decline.
 */
function queueMails(chat: ChatContext, to: string, events: MailedEvent[]): void {
  const isByStaff = (event: MailedEvent): boolean => event.type === "message" && event.author === "staff";
  const isNotice = (event: MailedEvent): boolean => event.type === "message" && event.author === "system";
  const mails: MailedEvent[][] = [];
  for (const event of events) {
    const last = mails.at(-1);
    if (last && (isByStaff(event) ? last.every(isNotice) : !last.some(isByStaff))) last.push(event);
    else mails.push([event]);
  }
  for (const mail of mails) {
    const seqs = mail.map(({ seq }) => seq);
    addJob(chat, { type: "mail_reply", to, seqs, ticketId: mail.some(isByStaff) ? chat.state.ticketId : null });
  }
}
