import { sayRequest } from "../actions/request-wording.ts";
import type { ShopUpdate } from "../ports/conversation-api.ts";
import { withClosed } from "../rules/photos/complaints.ts";
import { say } from "../texts/say.ts";
import type { ChatContext } from "./chat-context.ts";
import { noteEntry } from "./context/case-facts.ts";
import { release, showControlsAgain, takeOver } from "./handoff/modes.ts";
import { requeue } from "./handoff/requeue.ts";
import { requireVerification } from "./identity/verification.ts";
import { withholdNews } from "./identity/visibility.ts";
import { answerAfterHandBack, redraftIfOutdated } from "./mail/answer-again.ts";
import { dropDraftOn } from "./mail/drafts.ts";
import { markAsNews } from "./mail/news.ts";
import { isByMail } from "./mail/state.ts";
import { mailIfMissed } from "./missed.ts";
import { changeComplaints } from "./proposals/complaints.ts";
import { dropOutdatedQuotes } from "./proposals/proposals.ts";
import { addJob } from "./store/queues.ts";

export function applyShopUpdate(chat: ChatContext, updateId: string, update: ShopUpdate): void {
  const store = (): void => withholdNews(chat, update, () => apply(chat, updateId, update));
  const { lastSeq } = chat.state;
  dropDraftOn(chat, update);
  if (isByMail(chat)) markAsNews(chat, !update.noMail, store);
  else if (update.noMail) store();
  else mailIfMissed(chat, store);
  if (update.type === "released" && update.handedBack) answerAfterHandBack(chat);
  if (update.type === "quotes_outdated") redraftIfOutdated(chat, update.action, update.entryId);
  const hidesControls =
    chat.state.guided?.prompt && chat.store.eventsAfter(lastSeq).some(({ type }) => type === "message");
  if (hidesControls) showControlsAgain(chat);
}

function apply(chat: ChatContext, updateId: string, update: ShopUpdate): void {
  switch (update.type) {
    case "receipt":
      noteEntry(chat, update.entry, update.code);
      break;
    case "staff_reply":
    case "reply_copied":
      if (update.type === "staff_reply") takeOver(chat, update.ticketId);
      chat.store.append({
        type: "message",
        messageId: updateId,
        author: "staff",
        text: update.text,
        staffName: update.staffName,
      });
      break;
    case "declined":
      if (update.request) apply(chat, crypto.randomUUID(), { type: "request_closed", request: update.request });
      chat.store.append({
        type: "message",
        messageId: updateId,
        author: "staff",
        text: say(chat.state.locale, "decision.declined", { explanation: update.reason }),
        staffName: update.staffName,
      });
      break;
    case "verification_requested":
      if (chat.state.customer) {
        addJob(chat, { type: "identify_ticket", ticketId: update.ticketId, customer: chat.state.customer });
      } else {
        chat.tell("decision.pleaseVerify");
        requireVerification(chat);
      }
      break;
    case "released":
      if (update.toMail) chat.tell("chat.movedToMail");
      // The customer may have withdrawn the ticket and asked again before this came.
      if (!update.withdrawn || chat.state.mode === "staff") release(chat, update.ticketId, update.instruction);
      break;
    case "requeued":
      requeue(chat, update.ticketId);
      break;
    case "request_closed":
      changeComplaints(chat, (photos) => withClosed(photos, update.request));
      chat.store.append({
        type: "message",
        messageId: updateId,
        author: "system",
        text: sayRequest(chat.state.locale, update.request),
      });
      break;
    case "request_news":
      chat.tell(`request.unverified.${update.how}`);
      break;
    case "quotes_outdated":
      dropOutdatedQuotes(chat, update.action, update.entryId);
      break;
    case "ticket_opened":
      chat.store.append({ type: "ticket_opened", ticketId: update.ticketId });
      break;
  }
}
