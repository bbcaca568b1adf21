import type { ChatContext } from "../../conversation/chat-context.ts";
import { updateMail } from "../../conversation/mail/state.ts";
import { goOnByMail } from "../../conversation/mail/switching.ts";
import { evidentLanguage } from "../../shop/articles/search/detect.ts";
import { languageOf } from "../../texts/say.ts";

interface Arrival {
  /** The From address. */
  address: string;
  subject: string;
  /** The customer's new words. */
  text: string;
  /** The mail's Content-Language, which often names the sender's software and not their words. */
  language: string | null;
  /** It must get no automatic answer, not even a notice that staff have it. */
  silent?: boolean;
}

/** The words decide. Too few of them leave a chat's language as it is, and a new chat takes the header's. */
function localeOf({ state }: ChatContext, { subject, text, language }: Arrival): string {
  const isNew = state.mail === null && state.reportedSeq === 0;
  const known = isNew && language ? languageOf(language).lang : state.locale;
  const evident = evidentLanguage(text) ?? (isNew ? evidentLanguage(`${subject}\n${text}`) : null);
  return evident && evident !== known.split("-")[0] ? evident : known;
}

/** Call inside the write that stores a customer's mail, before its message. The chat then answers by mail. */
export function answerByMail(chat: ChatContext, arrival: Arrival): void {
  chat.store.update({ locale: localeOf(chat, arrival) });
  goOnByMail(chat, { to: arrival.address, subject: arrival.subject });
  updateMail(chat, { answers: arrival.silent ? "staff_only" : "mail", draft: null });
}
