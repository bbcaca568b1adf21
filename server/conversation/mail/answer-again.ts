import type { Action } from "../../../schema/domain/action.ts";
import { isAnswerToMail, wordsOf } from "../../agent/recent-messages.ts";
import type { ChatContext } from "../chat-context.ts";
import { verify } from "../identity/verification.ts";
import { isOutdatedBy } from "../proposals/proposals.ts";
import { addInput } from "../store/queues.ts";
import { isByMail, updateMail } from "./state.ts";

/** Of no browser, so a mail that verifies takes the chat from them all. */
export const MAIL_VISITOR = "mail";

/** Gives the agent the customer's last mail once more. It is still proved, though the verification may have lapsed. */
function answerAgain(chat: ChatContext, handedBack?: true): void {
  const { mail, mode, customer, inboxLost } = chat.state;
  const last = chat.store.eventsAfter(0).findLast((event) => event.type === "message" && event.author === "customer");
  if (!mail || !isByMail(chat) || mode !== "agent" || inboxLost || last?.type !== "message") return;
  if (!last.mail || last.mail.proof === "failed" || last.mail.proof === "several_senders") return;
  chat.store.update({ turnOpen: true, activeAt: chat.platform.now() });
  if (!customer && mail.provedAs) verify(chat, MAIL_VISITOR, mail.provedAs);
  updateMail(chat, { answers: "mail", draft: null });
  addInput(chat, { type: "message", text: wordsOf(last), handedBack });
}

/** Nobody writes again to a shop that owes them an answer, so the agent must not wait for that. */
export function answerAfterHandBack(chat: ChatContext): void {
  const events = chat.store.eventsAfter(0);
  const asked = events.findLastIndex((event) => event.type === "message" && event.author === "customer");
  if (asked > events.findLastIndex(isAnswerToMail)) answerAgain(chat, true);
}

/** A draft must not offer what has been given or refused while it waited. */
export function redraftIfOutdated(chat: ChatContext, action: Action, entryId: string | null): void {
  const cards = Object.values(chat.state.mail?.draft?.cards ?? {});
  if (cards.some(({ assessment }) => isOutdatedBy(assessment, action, entryId))) answerAgain(chat);
}
