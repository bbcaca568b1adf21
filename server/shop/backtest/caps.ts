import type { Policy } from "../../../schema/policy.ts";
import { DAY_MS, localDay } from "../../normalize/calendar.ts";
import type { CapTotals } from "../../rules/decide.ts";

export interface Refund {
  /** Its source and id. */
  order: string;
  email: string;
  currency: string;
  at: number;
  /** Negative takes an earlier refund back out. */
  minor: number;
  automatic: boolean;
}

export function addTo(totals: Map<string, number>, key: string, minor: number): void {
  totals.set(key, (totals.get(key) ?? 0) + minor);
}

/** What `capTotals` reads from the ledger, kept in memory for a ledger that might have been. */
export class ReplayedCaps {
  readonly #policy: Policy;
  readonly #orders = new Map<string, number>();
  readonly #days = new Map<string, number>();
  /** Oldest first. */
  readonly #customers = new Map<string, Refund[]>();

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  add(refund: Refund): void {
    const { order, email, currency, at, minor } = refund;
    addTo(this.#orders, currency + order, minor);
    if (!refund.automatic) return;
    addTo(this.#days, currency + localDay(at, this.#policy.timezone), minor);
    const theirs = this.#customers.get(currency + email) ?? [];
    theirs.splice(theirs.findLastIndex((other) => other.at <= at) + 1, 0, refund);
    this.#customers.set(currency + email, theirs);
  }

  totals({ order, email, currency, at }: Omit<Refund, "minor" | "automatic">): CapTotals {
    const since = at - this.#policy.refunds.perCustomer.days * DAY_MS;
    const theirs = this.#customers.get(currency + email) ?? [];
    const recent = theirs.slice(theirs.findLastIndex((refund) => refund.at < since) + 1);
    return {
      order: this.#orders.get(currency + order) ?? 0,
      customer: recent.reduce((total, { minor }) => total + minor, 0),
      day: this.#days.get(currency + localDay(at, this.#policy.timezone)) ?? 0,
    };
  }
}
