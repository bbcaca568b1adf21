import { randomUUID } from "node:crypto";
import type { MailConfig } from "../../../schema/config/mail.ts";
import { marksOf } from "../../outbox/outbox.ts";
import { createResendMailer } from "../../outbox/resend.ts";
import type { Finding } from "../../ports/order-source.ts";
import { pause } from "../../ports/waiting.ts";
import { createSmtpMailer } from "../../runtime/node/smtp.ts";
import { plainAddress, plusAddress, trialMail, trialToken } from "../../shop/ways-in/trial-mail.ts";

const LOOK_EVERY_MS = 1000;

/** A place where mail for Handrail can be seen to arrive. */
export interface Lookout {
  place: string;
  /** What to look into when nothing arrives. */
  advice: string;
  newestSubjects(): Promise<string[]>;
}

/** Those of the marks that have arrived, as soon as one has. */
export async function waitFor(lookout: Lookout, marks: string[], waitMs: number): Promise<string[]> {
  const deadline = Date.now() + waitMs;
  for (;;) {
    const subjects = await lookout.newestSubjects();
    const arrived = marks.filter((mark) => subjects.some((subject) => subject.includes(mark)));
    if (arrived.length > 0 || Date.now() >= deadline) return arrived;
    await pause(LOOK_EVERY_MS);
  }
}

/** Mails the address for customers' answers: with a plus part, and if that does not arrive, without. */
export async function tryReplyAddress(
  mail: MailConfig,
  lookout: Lookout,
  waitMs: number,
): Promise<{ finding: Finding; arrived: string[] }> {
  const mailer = mail.type === "smtp" ? createSmtpMailer(mail) : createResendMailer(mail, fetch);
  const send = (to: string, key: string): ReturnType<typeof mailer> =>
    mailer({ ...trialMail(to, key), key, headers: marksOf(false, false) });
  const [plain, plus] = [plainAddress(mail), plusAddress(mail, trialToken())];
  const [plainMark, plusMark] = [randomUUID(), randomUUID()];

  const isPlusSent = plus !== null && (await send(plus, plusMark)).ok;
  let arrived = isPlusSent ? await waitFor(lookout, [plusMark], waitMs / 3) : [];
  if (arrived.length === 0) {
    const sent = await send(plain, plainMark);
    if (!sent.ok) {
      const message = `A trial mail to ${plain} could not be sent. ${sent.error.message.replace(/\.$/, "")}.`;
      return { finding: { level: "error", message }, arrived };
    }
    arrived = await waitFor(lookout, [plusMark, plainMark], waitMs);
  }

  function judge(): Finding {
    if (arrived.length === 0) {
      const message = `Customers' answers go to ${plain}, but a trial mail to it did not reach ${lookout.place} in ${waitMs / 1000} s. ${lookout.advice}`;
      return { level: "warning", message };
    }
    const reached = `Customers' answers go to ${plain}, and a trial mail to it reached ${lookout.place}`;
    if (!plus) return { level: "ok", message: `${reached}.` };
    if (arrived.includes(plusMark)) return { level: "ok", message: `${reached}, with a plus part.` };
    const refused = `${reached}. One with a plus part did not`;
    return mail.inbound?.plusAddressing
      ? { level: "error", message: `${refused}, so answers are lost. Remove mail.inbound.plusAddressing.` }
      : { level: "ok", message: `${refused}. Handrail tries this itself, and then asks for answers without one.` };
  }
  return { finding: judge(), arrived };
}
