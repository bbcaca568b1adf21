import { formatMoney } from "../../../schema/domain/currency.ts";
import { stageOf } from "../../../schema/domain/returns/steps.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { sayWhatFollows, wordSteps } from "../../actions/step-wording.ts";
import { TRAITS } from "../../actions/traits.ts";
import type { Paragraph } from "../../outbox/letter.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { Labels } from "../../ports/labels.ts";
import { say, sayDate, type TextKey } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import { toEntry, updateEntry } from "../ledger/entries.ts";
import type { Policies } from "../policy/policies.ts";
import { isPseudonym } from "../privacy/pseudonym.ts";
import type { Progress } from "../requests/progress.ts";
import { changeTrip } from "./rows.ts";
import { stepsOf } from "./steps.ts";
import { lastDay, needsTrip, newTrip, type TripRow } from "./trip.ts";

export interface TripModules {
  policies: Policies;
  progress: Progress;
  outbox: Outbox;
  /** Null without EasyPost. */
  labels: Labels | null;
}

function stepParagraphs(entry: TripRow): Paragraph[] {
  const { locale, action, arrivals } = entry;
  const steps = stepsOf(entry);
  if (!steps) return [];
  const amount = steps.follows !== "goods" && arrivals.length === 0 && action.amount?.minor ? action.amount : null;
  return [
    { steps: wordSteps(locale, action.order.number, steps) },
    amount
      ? say(locale, steps.follows === "credit" ? "return.ends.store_credit" : "mail.return.refund", {
          amount: formatMoney(amount, locale),
        })
      : sayWhatFollows(locale, steps),
  ];
}

/** Tells a customer how to send goods back. Each call joins the caller's transaction. */
export class TripNews {
  readonly #context: ShopContext;
  readonly #parts: TripModules;

  constructor(context: ShopContext, parts: TripModules) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Gives an entry that has just opened a return or an exchange its trip. With a label, the mail waits for that. */
  begin(entry: EntryRow): EntryRow {
    if (entry.trip || entry.status !== "succeeded" || !needsTrip(entry.action)) return entry;
    const { db, now } = this.#context.platform;
    // Staff who opened it by hand in the shop may have sent a label from there.
    const sellsLabels = this.#parts.labels !== null && entry.settledBy === null;
    const trip = newTrip(entry.action, this.#parts.policies.current().policy, now(), sellsLabels);
    const begun = { ...updateEntry(db, entry, { trip, tripDueAt: now() }), trip };
    return trip.label ? begun : this.tell(begun);
  }

  /** Mails the steps if they are new to the customer, and puts them on the receipt. */
  tell(entry: TripRow): TripRow {
    const { revision, mailed } = entry.trip;
    if (mailed === revision) return entry;
    const { progress } = this.#parts;
    // The first revision is on the receipt that opened the return.
    if (revision > 1)
      progress.news.tellChats(progress.of(entry), { type: "receipt", entry: toEntry(entry), noMail: true });
    if (mailed > 0) this.#mail(entry, "steps.changed.subject", "steps.changed.intro", stepParagraphs(entry));
    else if (TRAITS[entry.kind].sendsGoods) {
      this.#mail(entry, "steps.exchange.subject", "steps.exchange.intro", stepParagraphs(entry));
    } else this.#mail(entry, "mail.return.subject", "steps.return.intro", stepParagraphs(entry));
    return changeTrip(this.#context.platform.db, entry, { mailed: revision });
  }

  /** Gives the mail's id. */
  remind(entry: TripRow, sendBy: string): string {
    const date = sayDate(entry.locale, lastDay(sendBy));
    return this.#mail(entry, "steps.reminder.subject", "steps.reminder.intro", stepParagraphs(entry), { date });
  }

  lapsed(entry: TripRow): void {
    this.#mail(entry, "steps.lapsed.subject", "steps.lapsed", this.closed(entry));
  }

  /** What the customer must hear of their label once the rest of a return has been closed. */
  closed(entry: EntryRow): string[] {
    if (!entry.trip?.label) return [];
    const { state, tracking } = entry.trip.label;
    const isVoid = state === "ready" && entry.arrivals.length === 0 && !stageOf(tracking);
    return isVoid ? [say(entry.locale, "steps.labelVoid")] : [];
  }

  /** For an exchange that stays open at its source. */
  labelVoided(entry: TripRow): void {
    if (!isPseudonym(entry.customerEmail)) this.#mail(entry, "request.subject", "steps.labelVoid", []);
  }

  #mail(entry: TripRow, subject: TextKey, intro: TextKey, more: Paragraph[], values = {}): string {
    const { locale, action } = entry;
    const [heading = "", first = ""] = [subject, intro].map((key) =>
      say(locale, key, { order: action.order.number, ...values }),
    );
    return this.#parts.progress.news.mail(entry, heading, [first, ...more]);
  }
}
