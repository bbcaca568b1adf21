import type { DraftSending } from "../../../schema/api/mail-drafts.ts";
import type { StaffMember } from "../../../schema/api/staff.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { DraftEnd, MailDraft, ReplyPart } from "../../../schema/stored/mail-state.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { WaitingDraft } from "../../ports/mail-replies.ts";
import type { ChatContext } from "../chat-context.ts";
import { propose } from "../proposals/proposals.ts";
import { addJob } from "../store/queues.ts";
import { isForTheCustomer } from "./jobs.ts";
import { updateMail } from "./state.ts";

const GONE = fail(
  "conflict",
  "This draft is no longer waiting: it was sent or discarded, or the customer has written again.",
);

/** It waits on the ticket that holds the chat, or on that of the draft before it, or on a new one. */
export function keepAsDraft(chat: ChatContext, reply: Pick<MailDraft, "parts" | "cards" | "questions">): void {
  const { customer, ticketId: holder, mail } = chat.state;
  const earlier = mail?.draftTicketId;
  const ticketId = holder ?? earlier ?? crypto.randomUUID();
  if (earlier && earlier !== ticketId)
    endDraft(chat, { ticketId: earlier, stepId: crypto.randomUUID(), how: "outdated" });
  const draft = { id: crypto.randomUUID(), createdAt: chat.platform.now(), ...reply, customer };
  updateMail(chat, { draft, draftTicketId: ticketId });
  addJob(chat, { type: "draft_ticket", ticketId, draftId: draft.id, customer });
}

function endDraft(chat: ChatContext, end: DraftEnd): void {
  addJob(chat, { type: "draft_ended", end });
  updateMail(chat, { draft: null, ...(end.how !== "discarded" && { draftTicketId: null }) });
}

/** Once a newer message has been dealt with and has left no draft, the earlier one's ticket has nothing to offer. */
export function settleOutdatedDraft(chat: ChatContext): void {
  const { draft, draftTicketId: ticketId } = chat.state.mail ?? {};
  if (ticketId && !draft) endDraft(chat, { ticketId, stepId: crypto.randomUUID(), how: "outdated" });
}

/** Staff have answered in their own words, or are done with the draft's ticket. */
export function dropDraftOn(chat: ChatContext, update: ShopUpdate): void {
  const ticketId = chat.state.mail?.draftTicketId;
  if (!ticketId || (update.type !== "staff_reply" && update.type !== "released")) return;
  if (update.ticketId === ticketId) updateMail(chat, { draft: null, draftTicketId: null });
  else if (update.type === "staff_reply") endDraft(chat, { ticketId, stepId: crypto.randomUUID(), how: "outdated" });
}

function textOf({ parts }: MailDraft): string {
  return parts.flatMap((part) => (part.type === "message" ? part.text.trim() : [])).join("\n\n");
}

/** A link to verify is left out once the sender has been verified another way. */
function cardsOf(chat: ChatContext, { parts }: MailDraft): ReplyPart[] {
  return parts.filter(({ type }) => type !== "message" && !(type === "verification_required" && chat.state.customer));
}

function draftOn({ store }: ChatContext, ticketId: string): MailDraft | null {
  const mail = store.exists ? store.state.mail : null;
  return mail?.draftTicketId === ticketId ? mail.draft : null;
}

export function readDraft(chat: ChatContext, ticketId: string): WaitingDraft | null {
  const draft = draftOn(chat, ticketId);
  if (!draft || !chat.state.mail) return null;
  const { to, subject } = chat.state.mail;
  const { id, createdAt } = draft;
  return { id, createdAt, to, subject, locale: chat.state.locale, text: textOf(draft), cards: cardsOf(chat, draft) };
}

export function discardDraft(
  chat: ChatContext,
  ticketId: string,
  draftId: string,
  by: StaffMember,
): Result<null, "conflict"> {
  if (draftOn(chat, ticketId)?.id !== draftId) return GONE;
  endDraft(chat, { ticketId, stepId: draftId, how: "discarded", by });
  return ok(null);
}

/** Says the draft, or the member's version of it, as new events. The agent keeps the chat. */
export function sendDraft(
  chat: ChatContext,
  ticketId: string,
  { id, text: typed, keepCards }: DraftSending,
  by: StaffMember,
): Result<null, "conflict" | "invalid_input"> {
  const { store } = chat;
  const draft = draftOn(chat, ticketId);
  if (draft?.id !== id || !chat.state.mail) return GONE;
  const { mail, lastSeq: before } = chat.state;
  const text = typed?.replaceAll("\r\n", "\n") ?? textOf(draft);
  const isEdited = text !== textOf(draft);
  const cards = keepCards ? cardsOf(chat, draft) : [];
  if (text === "" && cards.length === 0) return fail("invalid_input", "text: Must not be blank");

  if (isEdited && text !== "")
    store.append({ type: "message", messageId: id, author: "staff", staffName: by.name, text });
  const said = draft.parts.filter((part) => (part.type === "message" ? !isEdited : cards.includes(part)));
  for (const { seq: _seq, at: _at, ...part } of said) {
    const card = part.type === "proposal" && draft.cards[part.proposalId];
    if (card) propose(chat, card.assessment, card.proposer, draft.customer);
    else store.append(part);
  }

  store.update({ questions: draft.questions });
  const added = store.eventsAfter(before);
  const seqs = added.map(({ seq }) => seq);
  const { withheld } = chat.state;
  if (withheld && draft.customer) store.update({ withheld: { ...withheld, seqs: [...withheld.seqs, ...seqs] } });
  updateMail(chat, { passedOver: [...mail.passedOver, ...seqs] });
  const mailed = added.filter(isForTheCustomer).map(({ seq }) => seq);
  addJob(chat, { type: "mail_reply", to: mail.to, seqs: mailed, ticketId });
  endDraft(chat, { ticketId, stepId: id, how: "sent", by, text });
  return ok(null);
}
