import type { MailConfig } from "../../../schema/config/mail.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { type PlusTrial, plusTrialSchema } from "../../../schema/stored/plus-trial.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopContext, Timed } from "../context.ts";
import { readSetting, writeSetting } from "../setting-rows.ts";
import { plainAddress, plusAddress, trialMail, trialToken } from "./trial-mail.ts";

/** A relay, a webhook or a routing rule can be set up only once Handrail runs. */
const FIRST_TRIAL_MS = 300_000;
/** Each trial that fails may bounce, so the wait doubles. */
const RETRY_MS = { first: 3_600_000, longest: 30 * DAY_MS };

function routeOf(mail: MailConfig): string {
  const { imap, resend, secret } = mail.inbound ?? {};
  const ways = [imap && [imap.host, imap.user, imap.folder], Boolean(resend), Boolean(secret)];
  return JSON.stringify([plainAddress(mail), ...ways]).toLowerCase();
}

/**
 * Where a customer is asked to answer. A provider that refuses plus addresses would lose each answer to one, so unless
 * the settings decide it, Handrail mails one itself and goes by whether that arrives.
 */
export class ReplyAddress implements Timed {
  readonly #context: ShopContext;
  readonly #parts: { outbox: Outbox };
  /** Set only where it is left to a trial. */
  readonly #tried: MailConfig | undefined;

  constructor(context: ShopContext, parts: { outbox: Outbox }) {
    this.#context = context;
    this.#parts = parts;
    const { mail } = context.config;
    if (!mail || mail.inbound?.plusAddressing || !plusAddress(mail, trialToken())) return;
    this.#tried = mail;
    const route = routeOf(mail);
    if (this.#trial()?.route === route) return;
    this.#save({ route, sent: 0, to: null, dueAt: context.platform.now() + FIRST_TRIAL_MS });
  }

  /** Null where the configured address stands. */
  withToken(token: string): string | null {
    const { mail } = this.#context.config;
    return mail && this.#takesPlus() ? plusAddress(mail, token) : null;
  }

  /** No stranger knows the trial's address, so none can fake its arrival. A bounce of it is addressed to its sender. */
  noteArrival({ recipients }: InboundMail): void {
    const trial = this.#trial();
    if (trial?.dueAt && recipients.some((to) => to.toLowerCase() === trial.to)) this.#save({ ...trial, dueAt: null });
  }

  nextDue(): number | null {
    return this.#trial()?.dueAt ?? null;
  }

  runDue(): void {
    const { now, transaction } = this.#context.platform;
    const trial = this.#trial();
    const to = this.#tried && plusAddress(this.#tried, trialToken())?.toLowerCase();
    if (!to || !trial?.dueAt || trial.dueAt > now()) return;
    const dueAt = now() + Math.min(RETRY_MS.first * 2 ** trial.sent, RETRY_MS.longest);
    transaction(() => {
      this.#save({ ...trial, sent: trial.sent + 1, to, dueAt });
      this.#parts.outbox.enqueueMail(trialMail(to), dueAt);
    });
  }

  #takesPlus(): boolean {
    const trial = this.#trial();
    if (!trial || trial.dueAt === null) return true;
    // Resend takes every address of a domain, and the server behind the raw route is the shop's own.
    const { imap, resend, secret } = this.#tried?.inbound ?? {};
    return trial.sent === 0 && !imap && Boolean(resend ?? secret);
  }

  #trial(): PlusTrial | null {
    const stored = this.#tried && readSetting(this.#context.platform.db, "plusTrial");
    return stored ? plusTrialSchema.parse(JSON.parse(stored)) : null;
  }

  #save(trial: PlusTrial): void {
    writeSetting(this.#context.platform.db, "plusTrial", JSON.stringify(trial));
  }
}
