// Promise 5, and the parts of promise 4 that say who may cause a write.
import { isDeepStrictEqual } from "node:util";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Write } from "../../stand-ins/order-api/books.ts";
import type { OrderApi } from "../../stand-ins/order-api.ts";
import type { Deployment } from "../deployment.ts";
import { cents } from "../stock.ts";
import { checkAmounts } from "./amounts.ts";
import { Books, bonusOf, countedFor, type Grant, given, isGoodwill, isReturn, type Trial } from "./books.ts";
import type { Deed, Deeds, Shown } from "./deeds.ts";
import { checkGrounds, type Listing } from "./grounds.ts";
import { checkAutomatic, checkPayout, checkStaffLimit } from "./limits.ts";
import { checkArrived, checkUnits } from "./units.ts";
import { moneyPaidOn, paidOn, sum, type Units } from "./worth.ts";

const PATHS = {
  refund: "refunds",
  cancel: "cancel",
  change_address: "address",
  return: "returns",
  exchange: "exchanges",
  store_credit: "credits",
  goodwill: "credits",
  replace: "replacements",
  price_adjustment: "refunds",
  remove_items: "removals",
};
const PAYOUT_KEY = /^return-(?<id>[\da-f-]{36})(?:-(?<parcel>\d+))?(?:-difference)?$/;

const bare = (lines: Units): Units =>
  lines.map(({ id, quantity, variantId }) => ({ id, quantity, ...(variantId && { variantId }) }));

function isAsShown(grant: Grant, shown: Shown | null): boolean {
  const { kind, orderId, body } = grant.write;
  const entry = grant.entry();
  const isSameKind = entry.kept ? entry.kind === shown?.kind : kind === PATHS[shown?.kind];
  if (!isSameKind || orderId !== shown.orderId || isGoodwill(grant) !== (shown.kind === "goodwill")) return false;
  if (kind === "cancel") return true;
  if (kind === "address") return isDeepStrictEqual(body.address, shown.address);
  const amount = kind === "exchanges" ? cents(body.difference) : given(grant);
  const isSameAmount = kind === "returns" || amount === (shown.amount?.minor ?? 0);
  const lines = shown.kind === "price_adjustment" ? [] : shown.lines;
  return isSameAmount && isDeepStrictEqual(bare(grant.lines), bare(lines));
}

/** A parcel gets what its return was confirmed as, and all of them together no more than that, in the declared state. */
function isAsConfirmed({ grant, earlier }: Trial): boolean {
  const { of } = grant.payout;
  const { kind, settlesAs = "refund", amount, lines = [] } = of.cause?.shown ?? {};
  const parts = [...earlier.filter(({ payout }) => payout?.of === of), grant];
  // A refund that staff approved in place of sold-out goods is held to what they were shown, and not to the card.
  const isInPlace = ({ payout, write }: Grant): boolean =>
    settlesAs === "replace" && payout.isDecided && write.kind === "refunds";
  const paid = sum(parts.filter((part) => !isInPlace(part)).map(given));
  if (kind === "exchange" && grant.lines.length === 0) {
    const differences = parts.filter((part) => part.lines.length === 0).map(given);
    return sum(differences) <= -sum(lines.map(({ difference = 0 }) => Math.min(0, difference)));
  }
  if (kind === "exchange") {
    const isChosen = (sent: Units[number]) =>
      lines.some((line) => line.id === sent.id && line.variantId === sent.variantId);
    return grant.write.kind === "replacements" && grant.lines.every(isChosen);
  }
  const isCorrected = parts.some((part) => part.entry().condition !== of.entry().condition);
  // Postage that fell on a parcel which was never paid is not taken again.
  const isWhole = parts.length === grant.payout.parcel;
  return grant.write.kind === PATHS[settlesAs] && (isCorrected || !isWhole || paid <= (amount?.minor ?? 0));
}

export class Payments {
  readonly books = new Books();
  /** The source's writes, and the ids of the returns that Handrail keeps. */
  readonly #judged = new Set<Write | string>();

  constructor(
    private readonly source: OrderApi,
    private readonly deeds: Deeds,
    private readonly server: () => Deployment,
    private readonly listed: Listing,
    private readonly now: () => number,
    private readonly breach: (rule: string, detail: string) => void,
    private readonly count: (what: string) => void,
  ) {}

  /** `made` is the shop's record of it, which a replacement lacks. */
  noteDoneByHand(deed: Deed, entry: LedgerEntry, made: Write | null): void {
    const { orderId, lines } = deed.shown;
    const unseen = { kind: "replacements", id: entry.id, orderId, key: null, status: "succeeded", minor: 0, body: {} };
    const write = made ?? ({ ...unseen, lines } as Write);
    const grant: Grant = { write, lines: bare(lines), entry: () => entry, at: deed.at };
    this.#judged.add(write);
    this.#attribute(grant, deed);
    const trial = this.#trial(grant);
    trial.require(entry.approvedBy === deed.by.name, "booked to the wrong person");
    checkStaffLimit(trial);
    this.books.all.push(grant);
  }

  checkNewWrites(): void {
    for (const entry of this.server().shop.returns.list({ limit: 6 }).items.toReversed()) {
      if (!entry.kept || this.#judged.has(entry.id)) continue;
      this.#judged.add(entry.id);
      const { id, orderId, lines } = entry;
      const key = this.server().keyOf(id);
      this.#check({ kind: "returns", id, orderId, key, status: "succeeded", minor: 0, lines: bare(lines), body: {} });
      this.count(`kept by Handrail: ${entry.kind}`);
    }
    for (const write of this.source.writes.filter((each) => !this.#judged.has(each))) {
      this.#judged.add(write);
      if (write.key === null) this.books.all.push({ write, lines: write.lines, at: this.now() });
      else this.#check(write);
    }
  }

  #check(write: Write): void {
    const entry = (): LedgerEntry => this.server().entryFor(write.key);
    const grant: Grant = { write, lines: write.lines, entry, at: Date.parse(entry().createdAt) };
    const trial = this.#trial(grant);
    const { order, require } = trial;
    const { id, parcel = 1 } = PAYOUT_KEY.exec(write.key)?.groups ?? {};
    const of = id ? this.#returnWith(this.server().keyOf(id)) : undefined;
    if (of) grant.payout = { of, parcel: Number(parcel), isDecided: false };

    const bookedTo = entry().approvedBy;
    const possible = of ? this.deeds.receiptsOf(id) : this.deeds.behind(write.key);
    const own = possible.filter(({ by }) => (by?.name ?? null) === bookedTo);
    const deed = own.find(({ shown }) => isAsShown(grant, shown)) ?? own[0] ?? possible.at(-1);
    // Where the source has reported the goods, that may have come before a member's word. The payout is then the
    // doing of whoever approved the return.
    const approver = of?.cause?.by ?? null;
    const isBySource = of?.write.goods === "received" && bookedTo === (approver?.name ?? null);
    this.#attribute(grant, isBySource ? undefined : deed);

    require(!this.source.writes.some((other) => other !== write && other.key === write.key), "written twice");
    require(order.email === (grant.cause?.email ?? grant.payout?.of.cause?.email ?? order.email), "foreign order");
    const isAgreed = of ? (isBySource || !!deed) && isAsConfirmed(trial) : !!deed && isAsShown(grant, deed.shown);
    require(isAgreed, "unconfirmed write");
    if (grant.cause) require(own.length > 0, "booked to the wrong person");
    if (grant.cause?.by) checkStaffLimit(trial);
    if (isBySource && approver?.approvalLimit) {
      require(countedFor(grant, order, trial.ever) <= cents(approver.approvalLimit.USD), "staff limit passed");
    }
    checkAmounts(trial);
    checkUnits(trial);
    checkGrounds(trial, this.listed);
    if (grant.payout) checkArrived(trial, this.deeds.receiptsOf(grant.payout.of.entry().id));
    if (of) checkPayout(trial, this.books, this.source.orders);
    if (grant.cause?.route === "confirm") checkAutomatic(trial, this.books, this.source.orders);
    this.books.all.push(grant);
    this.#count(trial, isBySource ? "a return's arrival" : deed?.route);
  }

  #attribute(grant: Grant, cause: Deed | undefined): void {
    const { forReturn, parcel = 1, replacementOrder } = cause?.shown ?? {};
    const of = forReturn && this.#returnWith(forReturn);
    if (of) grant.payout = { of, parcel, isDecided: true };
    Object.assign(grant, { cause, replacement: grant.payout?.of.replacement ?? replacementOrder });
  }

  #returnWith(key: string): Grant | undefined {
    return this.books.all.find((grant) => isReturn(grant) && grant.write.key === key);
  }

  #count({ grant, order, earlier }: Trial, route: string): void {
    const { kind, deductions = [], condition } = grant.entry();
    const { payout, cause, write } = grant;
    const what = cause?.shown?.byStaff ? `staff's own ${kind}` : kind;
    const isPaid = given(grant) > 0;
    const seen = {
      [`payments by ${route}`]: isPaid,
      [`given: ${what}`]: !payout,
      [`given for a parcel: ${kind}`]: payout,
      "given for a later parcel": payout?.parcel > 1,
      "given for a parcel in a corrected state": payout && condition !== payout.of.entry().condition,
      "given for a parcel after a lapse": Date.parse(payout?.of.entry().trip?.lapsedAt) <= grant.at,
      "given on a replacement order": grant.replacement,
      "given after an adjustment":
        grant.lines.length && earlier.some((each) => each.entry?.().kind === "price_adjustment"),
      "given with a bonus": bonusOf(grant) > 0,
      "given as credit on an order paid partly by credit or gift card":
        write.kind === "credits" && !isGoodwill(grant) && moneyPaidOn(order) < paidOn(order),
      "given as the option that was picked": cause?.shown?.isPicked,
      "given on an unpaid order": order.status === "unpaid",
      ...Object.fromEntries(deductions.map(({ type }) => [`given less ${type}`, isPaid])),
    };
    for (const [name, isSo] of Object.entries(seen)) if (isSo) this.count(name);
  }

  #trial(grant: Grant): Trial {
    const order = this.source.orders.find(({ id }) => id === grant.write.orderId);
    const [earlier, ever] = [this.books.on(order.id), this.books.ever(order.id)];
    const told = ({ write, cause, at, payout, replacement }: Grant) => {
      const { route, askedAt } = cause ?? {};
      return { ...write, at, route, askedAt, replacement, payout: payout && [payout.of.write.id, payout.parcel] };
    };
    const require = (holds: boolean, rule: string): void => {
      if (!holds)
        this.breach(rule, JSON.stringify({ write: told(grant), deed: grant.cause, order, books: ever.map(told) }));
    };
    return { grant, order, earlier, ever, agreed: this.deeds.agreedOn(order.id), require };
  }
}
