import type { Action } from "../../../schema/domain/action.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import { nameOwnRequest } from "../../actions/request-wording.ts";
import { givesCredit, movesValue, namedLines, nounOf, TRAITS } from "../../actions/traits.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import { creditMail } from "../credit/mail.ts";
import type { Progress } from "../requests/progress.ts";
import { viewOf } from "../requests/view.ts";
import { closedMail, parcelMail } from "../returns/mail.ts";
import type { TripNews } from "../trips/trip-news.ts";
import { entryByKey, receiptOf, toEntry } from "./entries.ts";
import { isUnfinishedReturn, isUnsettled } from "./schedule.ts";
import { revivedHandoff, systemOf, troubleHandoff } from "./trouble.ts";

type MailTopic = "refundFailed" | "requestFailed";

function valuesOf({ action: { order, amount }, locale }: EntryRow): Record<string, string> {
  return { order: order.number, amount: amount ? formatMoney(amount, locale) : "" };
}

/** "The refund of $40.00 on order 1001", for staff. */
function subjectOf({ action }: EntryRow): string {
  const { amount, order } = action;
  return `The ${nounOf(action)}${amount ? ` of ${formatMoney(amount)}` : ""}${onOrder(orderIdOf(order))}`;
}

const OUTCOMES: Record<EntryRow["status"], string> = {
  succeeded: "It went through.",
  pending: "It is pending at the order system.",
  unknown: "It is not yet known whether it went through.",
  failed: "It failed.",
};

/** Why the request's tickets need no decision any more. */
function noteOn(before: EntryRow, entry: EntryRow): string {
  const { status, approvedBy } = entry;
  if (before.revision > 0) return `This settled by itself: ${systemOf(entry)} now reports that it ${status}.`;
  const cause = approvedBy ? `${approvedBy} ordered it` : "the customer confirmed it and the policy allowed it";
  return `${subjectOf(entry)} needs no decision here, as ${cause}. ${OUTCOMES[status]}`;
}

/** Tells the customer and staff what became of an entry, and moves its request on. It joins the caller's transaction. */
export class Notices {
  readonly #context: ShopContext;
  readonly #progress: Progress;
  readonly #trips: TripNews;

  constructor(context: ShopContext, { progress, trips }: { progress: Progress; trips: TripNews }) {
    this.#context = context;
    this.#progress = progress;
    this.#trips = trips;
  }

  /** `message` is the source's, or with `entry.settledBy` what that member said. Gives the entry as it now stands. */
  outcome(before: EntryRow, stored: EntryRow, message: string | null): EntryRow {
    const entry = this.#trips.begin(stored);
    const progress = this.#progress;
    const { news } = progress;
    const actor = entry.settledBy ?? (before.revision === 0 ? entry.approvedBy : null);
    const note = (entry.settledBy && message) || noteOn(before, entry);
    news.tellChats(progress.of(entry), { type: "receipt", ...receiptOf(entry) });
    if (entry.status === "failed") {
      this.#failed(before, entry, message, note);
      return entry;
    }
    const request = progress.follow(entry, note, actor);
    if (before.revision === 0) this.#begun(entry, request);
    if (before.status === "failed") progress.warn(entry, "revived", revivedHandoff(entry));
    if (isUnsettled(entry)) {
      if (before.revision === 0) news.mailState(request);
    } else if (givesCredit(entry.kind)) news.mail(entry, ...creditMail(entry));
    else if (!entry.trip && !entry.action.forReturn) news.mailState(request);
    if (entry.action.forReturn && !isUnsettled(entry)) this.#mailPayout(entry);
    return entry;
  }

  /** For a parcel that gets no entry: the source has paid it, or nothing is due. */
  parcelEnded(entry: EntryRow, parcel: number): void {
    const isPaid = entry.arrivals[parcel - 1]?.end === "paid_by_source";
    this.#moveOn(entry, isPaid ? `${entry.source} has refunded this return itself.` : "Nothing is due.", null);
    this.#mailParcel(entry, parcel, null);
  }

  /** With `quiet`, the caller mails the customer. */
  restClosed(entry: EntryRow, actor: string | null, quiet: boolean): void {
    const hasParcels = entry.arrivals.length > 0;
    this.#moveOn(entry, hasParcels ? "The rest of the return was closed." : "The return was cancelled.", actor);
    if (quiet) return;
    const { subject, text } = closedMail(entry);
    this.#progress.news.mail(entry, subject, [...text, ...this.#trips.closed(entry)]);
  }

  #moveOn(entry: EntryRow, note: string, actor: string | null): void {
    const moved = this.#progress.follow(entry, note, actor);
    if (isUnfinishedReturn(entry)) return;
    const request = viewOf(this.#context.platform.db, moved);
    this.#progress.news.tellChats(moved, { type: "request_closed", request, noMail: true });
  }

  #mailPayout({ action }: EntryRow): void {
    const goods = entryByKey(this.#context.platform.db, action.forReturn ?? "");
    if (goods) this.#mailParcel(goods, action.parcel ?? 1, action);
  }

  #mailParcel(goods: EntryRow, parcel: number, payout: Action | null): void {
    const mail = parcelMail(goods, parcel, payout);
    if (mail) this.#progress.news.mail(goods, mail.subject, mail.text);
  }

  #begun(entry: EntryRow, request: RequestRow): void {
    const { news } = this.#progress;
    news.tellUnverified(request, "handled");
    const { forReturn, own } = entry.action;
    if (forReturn || (namedLines(entry.action).length === 0 && !givesCredit(entry.kind) && !own)) return;
    news.closeProposals(entry.customerEmail, entry.action, entry.id, entry.proposalId && entry.conversationId);
    if (movesValue(entry.action))
      this.#progress.noteOnOtherTickets(entry, `${subjectOf(entry)} was made apart from this ticket.`);
  }

  #failed(before: EntryRow, entry: EntryRow, message: string | null, note: string): void {
    const { source, kind, id: entryId } = entry;
    const cause = entry.settledBy ? "Staff marked it as failed" : message;
    this.#context.platform.log("warn", "A write to an order source failed", { source, kind, entryId, cause });
    const isOther = ({ id }: { id: string }): boolean => id !== `${entry.id}-unsettled`;
    this.#progress.closeTickets(this.#progress.of(entry), note, entry.settledBy, isOther);
    this.#progress.passToStaff(entry, "failed", troubleHandoff(entry, message));
    // Only a refusal of what the customer has just confirmed finds them still in the chat.
    if (before.revision > 0 || entry.proposalId === null) {
      this.#mail(entry, TRAITS[entry.kind].pays === "exact" ? "refundFailed" : "requestFailed");
    }
  }

  #mail(entry: EntryRow, about: MailTopic): void {
    if (entry.action.own) {
      const values = { what: nameOwnRequest(entry.locale, toEntry(entry)) };
      const [subject, body] = [
        say(entry.locale, "receipt.custom.failed", values),
        say(entry.locale, "own.staff_retry", values),
      ];
      this.#progress.news.mail(entry, subject, [body]);
      return;
    }
    const subject = say(entry.locale, `mail.${about}.subject`, valuesOf(entry));
    this.#progress.news.mail(entry, subject, [say(entry.locale, `mail.${about}.body`, valuesOf(entry))]);
  }
}
