import type { Remedy } from "../../../schema/api/ticket-decisions.ts";
import type { Action, ActionKind } from "../../../schema/domain/action.ts";
import { formatMoney, type Money } from "../../../schema/domain/currency.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { BUILT_IN_KINDS, givesCredit, TRAITS } from "../../actions/traits.ts";
import type { AssessFailure, OrderBooks } from "../../ports/shop-api.ts";
import { canCarryOut } from "../../rules/decide.ts";
import { withAdjustedShares } from "../../rules/money/adjustments.ts";
import { withSplit } from "../../rules/money/tenders.ts";
import { isSameQuote } from "../../rules/request.ts";
import type { Returns } from "../returns/returns.ts";
import type { Assessor, Prepared } from "./assessor.ts";

type Quote = Result<Action, AssessFailure | "quote_changed">;

export const UNREADABLE = fail("not_allowed", "An amount on this order could not be read, so it cannot be quoted.");

function badAmount(message: string): Quote {
  return fail("invalid_input", `amount: ${message}`, { issues: [{ path: "amount", message }] });
}

/** Checks what staff order against a fresh read. */
export class StaffQuotes {
  readonly #assessor: Assessor;
  readonly #returns: Returns;

  constructor(assessor: Assessor, returns: Returns) {
    this.#assessor = assessor;
    this.#returns = returns;
  }

  recommended(approved: Action, prepared: Prepared): Quote {
    const quoted = approved.forReturn
      ? this.#returns.requote(approved, prepared.order)
      : this.#assessor.quote(prepared);
    if (!quoted.ok) return fail("quote_changed", `Nothing was done, as the order has changed. ${quoted.error.message}`);
    if (!quoted.value) return UNREADABLE;
    const lowered = approved.loweredFrom && approved.amount;
    const fresh = lowered ? this.#lower(prepared.order, quoted.value, lowered) : quoted.value;
    // A move that staff made in the shop has changed the total by now, so the figures of its first quote stand.
    if (isSameQuote(approved, fresh)) return ok({ ...fresh, paid: approved.paid });
    // Nothing turns out to have been paid, so the cancellation goes ahead and sends no money.
    if (TRAITS[fresh.kind].pays === "rest" && !fresh.amount) return ok(fresh);
    const amount = fresh.amount ? ` It would now come to ${formatMoney(fresh.amount)}.` : "";
    const why = approved.own
      ? "This cannot be sent, as the shop's quote has changed since the customer confirmed it."
      : "Nothing was done, as the order's amounts or refunds have changed.";
    return fail("quote_changed", why + amount);
  }

  changed({ kind, amount }: Remedy, prepared: Prepared): Quote {
    const quoted = this.#assessor.quote(prepared);
    if (!quoted.ok) return quoted;
    const full = quoted.value;
    if (!full) return UNREADABLE;
    if (!full.amount) return ok(full);
    if (amount?.currency !== full.amount.currency) return badAmount(`Must be an amount in ${full.amount.currency}`);
    if (amount.minor === full.amount.minor) return ok(full);
    if (TRAITS[kind].pays !== "exact" && !full.byStaff)
      return badAmount(`Must be ${formatMoney(full.amount)}: only a refund can be lowered`);
    if (amount.minor <= 0) return badAmount("Must be more than zero");
    if (amount.minor > full.amount.minor) return badAmount(`Must be at most ${formatMoney(full.amount)}`);
    return ok(this.#lower(prepared.order, full, amount));
  }

  /** Goods and money can also go back by hand, but credit exists only where the source has it. */
  choices(order: Order, { available }: OrderBooks): ActionKind[] {
    const { actions } = this.#assessor.abilities(order, null);
    return BUILT_IN_KINDS.filter((kind) => {
      const { words, asks } = TRAITS[kind];
      const hasUnits = available.length > 0 || !asks.includes("items");
      return words.remedy !== null && hasUnits && (!givesCredit(kind) || actions.includes(kind));
    });
  }

  isExecutable(order: Order, action: Action): boolean {
    return canCarryOut(this.#assessor.abilities(order, action), action.kind, action.amount);
  }

  /** The lines keep their full cost, so that what staff withheld cannot go back with another unit. */
  #lower(order: Order, full: Action, amount: Money): Action {
    if (!full.amount || amount.minor >= full.amount.minor) return full;
    const lowered = withAdjustedShares({ ...full, amount, loweredFrom: full.amount });
    return withSplit(order, this.#assessor.balance(order), lowered);
  }
}
