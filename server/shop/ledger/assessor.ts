import type { Action, ActionKind, ActionRequest, MoneyShare, Replacement } from "../../../schema/domain/action.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Order, Product } from "../../../schema/domain/order.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { CaseInputs } from "../../../schema/stored/case-inputs.ts";
import type { ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import { BEHAVIOURS, isPossible } from "../../actions/behaviours.ts";
import { countedValue, givesCredit, lowersPrice, namedLines, sendsAgain, TRAITS } from "../../actions/traits.ts";
import type { AssessFailure, Confirmation, Execution, OrderBooks, Requester } from "../../ports/shop-api.ts";
import { abilitiesFor, isKept, lackedBy, sendsBack } from "../../rules/abilities.ts";
import { recordsOf, unitsOf } from "../../rules/claims.ts";
import { sameUnits } from "../../rules/continuation.ts";
import { moneyShareOf } from "../../rules/credit/money-share.ts";
import { decide } from "../../rules/decide.ts";
import { explain } from "../../rules/explain.ts";
import { holdsOn } from "../../rules/holds.ts";
import { type Balance, balanceOf } from "../../rules/money/balance.ts";
import { fullQuote, type Quotable, quoteUnder } from "../../rules/money/pricing.ts";
import { unitsLeftOf } from "../../rules/money/takeovers.ts";
import { paybackOf } from "../../rules/money/tenders.ts";
import { isSameQuote } from "../../rules/request.ts";
import { CONDITION_REQUIRED, needsCondition } from "../../rules/terms/condition.ts";
import { ruleInputs } from "../../rules/terms/facts.ts";
import type { ShopContext } from "../context.ts";
import { creditGivenBefore } from "../credit/given.ts";
import { flagOn } from "../flags/flags.ts";
import { ownFacts, prepareOwn } from "../own-actions/calls.ts";
import type { Policies } from "../policy/policies.ts";
import { originalOf } from "../replacements/trace.ts";
import { saidBefore } from "../requests/said-before.ts";
import { requestsOnOrder } from "../requests/view.ts";
import { needsAgreement } from "./agreement.ts";
import { capTotals } from "./caps.ts";
import { recordCase } from "./cases.ts";
import { entriesOn, toEntry } from "./entries.ts";

export interface Prepared extends Quotable {
  /** Set where nobody has asked for it, so that no case is stored: the id that its assessment is given instead. */
  trialOf?: string;
}

export type NewEntry = Pick<
  typeof ledgerEntries.$inferInsert,
  | "action"
  | "source"
  | "sourceOrderId"
  | "kind"
  | "minor"
  | "currency"
  | "unitsElsewhere"
  | "customerEmail"
  | "warehouse"
  | "kept"
>;

/** Why a confirmed proposal may not be carried out, given the same request as it is assessed now. */
export function obstacleTo(confirmation: Confirmation, assessment: Assessment): Execution | null {
  const { action, decision, caseId } = assessment;
  // Another case id means that a second proposal for this request has been carried out already.
  const holds = action && caseId === confirmation.caseId && isSameQuote(confirmation.action, action);
  if (!holds || decision.outcome === "deny") return { type: "changed", assessment };
  return decision.outcome === "review" ? { type: "needs_review", assessment } : null;
}

/** Staff's part refund needs no price of today. */
function isPriceDrop(request: ActionRequest): boolean {
  return lowersPrice(request.kind) && !("byStaff" in request && request.byStaff);
}

/** Joins the pure rules to the stored entries, the live policy and the clock. */
export class Assessor {
  readonly #context: ShopContext;
  readonly #policies: Pick<Policies, "current">;

  constructor(context: ShopContext, policies: Pick<Policies, "current">) {
    this.#context = context;
    this.#policies = policies;
  }

  async prepare(order: Order, request: ActionRequest): Promise<Result<Prepared, AssessFailure>> {
    if ("own" in request) return prepareOwn(this.#context, order, request);
    const { asks, pays } = TRAITS[request.kind];
    const needsStock = sendsAgain(request.kind);
    const exchanged =
      "lines" in request && (asks.includes("variants") || isPriceDrop(request) || needsStock)
        ? request.lines.map(({ id }) => id)
        : [];
    const productIds = order.lines.flatMap(({ id, productId }) => (exchanged.includes(id) && productId) || []);
    const products: Product[] = [];
    for (const productId of new Set(productIds)) {
      const found = await this.#context.orders.product(order, productId);
      if (found.ok) products.push(found.value);
      // Stock that cannot be read is for staff to check.
      else if (found.error.code === "source_unavailable" && !needsStock) return found;
    }
    const replaces = originalOf(this.#context.platform.db, order);
    const prepared = { order: { ...order, replaces }, request, products };
    return pays === "exact" || pays === "credit" ? this.#askSource(prepared) : ok(prepared);
  }

  async #askSource(prepared: Prepared): Promise<Result<Prepared, AssessFailure>> {
    const source = this.#context.orders.source(prepared.order.source);
    if (!source?.quoteRefund) return ok(prepared);
    const ours = this.quote(prepared);
    if (!ours.ok || !ours.value?.shipping) return ok(prepared);
    const { shipping } = ours.value;
    const lines = ours.value.lines.map(({ id, quantity }) => ({ id, quantity }));
    const theirs = await source.quoteRefund(prepared.order.id, { lines, shipping });
    if (!theirs.ok) return theirs;
    return ok(
      theirs.value ? { ...prepared, sourceQuote: { ...theirs.value, withShipping: shipping.minor > 0 } } : prepared,
    );
  }

  get policy(): Policy {
    return this.#policies.current().policy;
  }

  balance(order: Order, asked?: Pick<ActionRequest, "kind" | "replacement">): Balance {
    return balanceOf(order, entriesOn(this.#context.platform.db, order), asked?.kind, asked?.replacement);
  }

  /** Taking every unit off an order is a cancellation, which pays its shipping back too. */
  #asWhole(prepared: Prepared): Prepared {
    const { order, request } = prepared;
    const { whenAll } = BEHAVIOURS[request.kind];
    if (!whenAll || !("lines" in request) || !isPossible(request.kind, order)) return prepared;
    const left = this.balance(order).lines.filter(({ quantity }) => quantity > 0);
    const isAll = sameUnits(request, { kind: request.kind, lines: left });
    return isAll ? { ...prepared, request: whenAll } : prepared;
  }

  /** With a `replacement` of this order, the units that are available are that replacement's. */
  books(order: Order, replacement?: Replacement): OrderBooks {
    const { db } = this.#context.platform;
    const entries = entriesOn(db, order);
    const replaces = originalOf(db, order);
    // The units of a free replacement are claimed on its original, so cancelling it leaves them owed.
    const own = replaces && order.total?.minor === 0 ? [] : entries;
    const { remaining, lines, claims } = balanceOf(order, own, undefined, replacement);
    const most = replacement ? unitsLeftOf(replacement, claims) : lines;
    const available = lines.map(({ id, quantity }) => ({ id, quantity: Math.min(quantity, unitsOf(id, most)) }));
    return {
      remaining: remaining === null ? null : { minor: remaining, currency: order.currency },
      available: available.filter(({ quantity }) => quantity > 0),
      replaces,
      entries: entries.map(toEntry),
      requests: requestsOnOrder(db, order),
      lacked: this.#lacked(order),
      recorded: recordsOf(order, entries),
    };
  }

  /** The columns by which an entry holds its money and units. */
  claim(order: Order, action: Action): NewEntry {
    const { paid, unitsElsewhere } = this.balance(order);
    const isSwap = TRAITS[action.kind].goodsTravelBack && !sendsBack(order, action.kind);
    return {
      ...countedValue(action),
      action: { ...action, paid: action.paid ?? paid, beforeShipping: isSwap || undefined },
      source: order.source,
      sourceOrderId: action.order.id,
      kind: action.kind,
      warehouse: needsAgreement(this.#context.orders, order, action.kind) ? "asked" : null,
      kept: isKept(this.#context.orders.source(order.source)?.capabilities, order, action.kind),
      unitsElsewhere,
      customerEmail: order.email,
    };
  }

  /** `ruledKind` is what would be carried out, where the rules turn the request into a return. */
  quote(asked: Prepared, ruledKind?: ActionKind): Result<Action | null, AssessFailure> {
    const prepared = this.#asWhole(asked);
    const { order, request } = prepared;
    const balance = this.balance(order, request);
    const moneyShare = this.#moneyShare(order, balance, request.kind);
    return quoteUnder(this.policy, prepared, { balance, at: this.#context.platform.now(), moneyShare, ruledKind });
  }

  #moneyShare(order: Order, balance: Balance, kind: ActionKind): MoneyShare | undefined {
    if (!givesCredit(kind) || TRAITS[kind].claims !== "units") return undefined;
    return moneyShareOf(order, balance, creditGivenBefore(this.#context.platform.db, order));
  }

  #lacked(order: Order): ActionKind[] {
    return lackedBy(this.#context.orders.source(order.source)?.capabilities);
  }

  /** What the source can do for this order and action. */
  abilities(order: Order, action: Action | null): CaseInputs["source"] {
    const { orders, ownActions } = this.#context;
    if (action?.actionId) {
      const actions = ownActions.has(action.actionId) ? [action.kind] : [];
      return { actions, settlesExchanges: false, refundsUnshipped: false };
    }
    const able = abilitiesFor(orders.source(order.source)?.capabilities, order, this.balance(order), action);
    // A warehouse hears of no refund, and would still send the goods.
    return { ...able, refundsUnshipped: able.refundsUnshipped && orders.warehousesOf(order.source).length === 0 };
  }

  /** Quotes, decides and stores the case. Synchronous, so that a claim can share its transaction. */
  assess({ conversationId, locale, hasPhoto }: Requester, wanted: Prepared): Result<Assessment, AssessFailure> {
    const prepared = this.#asWhole(wanted);
    const { db } = this.#context.platform;
    const { order, request } = prepared;
    const { version, policy } = this.#policies.current();
    const inputs = this.#inputs(prepared, hasPhoto);
    // Where there is no ground, the policy's denial says more than that there is nothing to price.
    const isGroundless = !!BEHAVIOURS[request.kind].ground?.(policy, inputs);
    const verdict = decide(policy, inputs, capTotals(db, policy, order, inputs.at));
    const quoted = this.quote(prepared, verdict.kind);
    if (!quoted.ok && !(isGroundless && quoted.error.code === "not_allowed")) return quoted;
    if (verdict.outcome !== "deny" && this.#lacked(order).includes(request.kind)) {
      const { noun } = TRAITS[request.kind].words;
      return fail(
        "not_allowed",
        `The shop has no ${noun} for this order. Do not offer it: offer what else fits, or a person.`,
      );
    }
    if (needsCondition(policy, inputs)) return CONDITION_REQUIRED;
    const decision = explain(verdict, policy, inputs, locale);
    const caseId =
      prepared.trialOf ??
      recordCase(db, {
        conversationId,
        customerEmail: order.email,
        order: { source: order.source, id: order.id, number: order.number },
        request,
        inputs,
        outcome: decision.outcome,
        cause: decision.cause,
        rule: decision.rule,
        policyVersion: version,
      });
    const action = quoted.ok ? quoted.value : null;
    const photo = verdict.needsPhoto ? (hasPhoto ? "given" : "missing") : undefined;
    return ok({ caseId, decision, action, executable: verdict.executable, photo });
  }

  #inputs(prepared: Prepared, hasPhoto: boolean): CaseInputs {
    const { order, request } = prepared;
    const { db } = this.#context.platform;
    const balance = this.balance(order, request);
    // Quoted before the policy's choice on shipping, so that another policy can replay the case.
    const full = fullQuote(prepared, balance);
    const action = full.ok ? full.value : null;
    const asked = "lines" in request ? request.lines.map(({ id }) => id) : [];
    // An action that the warehouse must agree to ends in an urgent ticket instead.
    const isStale =
      order.warehouseDown && !order.deliveredAt && !needsAgreement(this.#context.orders, order, request.kind);
    return {
      kind: request.kind,
      ...ruleInputs(order, request, action && namedLines(action), this.#context.platform.now()),
      status: isStale ? "unknown" : order.status,
      disputed: order.disputed,
      flagged: flagOn(db, order.email) !== null,
      hasPhoto,
      ...saidBefore(db, order, request),
      payback: paybackOf(order, balance),
      deliveryInDoubt: order.conflicts.some(({ shopStatus }) => shopStatus === "delivered"),
      holds: holdsOn(
        order,
        balance,
        request,
        this.#context.orders.source(order.source)?.capabilities,
        prepared.products,
      ),
      digital: order.lines.some(({ id, digital }) => digital && asked.includes(id)),
      quoted: action !== null,
      amount: action?.amount ?? null,
      refundedElsewhere: action?.refundedElsewhere ?? 0,
      source: this.abilities(order, action),
      ...("own" in request && { own: ownFacts(this.#context, order, request) }),
      moneyShare: this.#moneyShare(order, balance, request.kind),
      ...BEHAVIOURS[request.kind].facts?.(
        order,
        balance.claims.map((claim) => claim.action),
      ),
    };
  }
}
