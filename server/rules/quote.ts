import type { Action, ActionRequest, Replacement } from "../../schema/domain/action.ts";
import type { Money } from "../../schema/domain/currency.ts";
import type { Order, OrderStatus, Product, Units } from "../../schema/domain/order.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type { Pricing, Quote } from "../actions/behaviour.ts";
import { BEHAVIOURS, isPossible } from "../actions/behaviours.ts";
import { givesCredit, namedLines, paysAtOnce, TRAITS } from "../actions/traits.ts";
import { apportion, sum } from "../normalize/paid.ts";
import { unitsOf } from "./claims.ts";
import { type Balance, type First, splitAdjusted, take } from "./money/balance.ts";
import { unitsLeftOf } from "./money/takeovers.ts";
import { isPartPaid } from "./money/unpaid.ts";
import { mergeLines } from "./request.ts";

function checkUnits(order: Order, balance: Balance, asked: Units[]): Result<null, "not_allowed" | "invalid_input"> {
  const left = balance.lines.filter(({ quantity }) => quantity > 0);
  const choices = left.map(({ id, name, quantity }) => `line ${id} (${name}), up to ${quantity}`).join("; ");
  const offer = `You can ask for: ${choices || "nothing more on this order"}.`;
  for (const { id } of asked) {
    const line = order.lines.find((bought) => bought.id === id);
    const wanted = unitsOf(id, asked);
    const available = unitsOf(id, balance.lines);
    if (!line) return fail("invalid_input", `Order ${order.number} has no line "${id}". ${offer}`);
    if (wanted > line.quantity) {
      return fail("invalid_input", `Line ${id} has a quantity of ${line.quantity}, not ${wanted}. ${offer}`);
    }
    if (wanted > available) {
      const used = `${line.quantity - available} of ${line.quantity} on line ${id}`;
      return fail("not_allowed", `A refund, return, replacement or other remedy already covers ${used}. ${offer}`);
    }
  }
  return ok(null);
}

function checkReplaced(replacement: Replacement, balance: Balance, asked: Units[]): Result<null, "not_allowed"> {
  const left = unitsLeftOf(replacement, balance.claims);
  if (asked.every(({ id }) => unitsOf(id, asked) <= unitsOf(id, left))) return ok(null);
  return fail(
    "not_allowed",
    `Replacement order ${replacement.number} has fewer of these units that have had no remedy.`,
  );
}

/** Prices units. Where less remains than they cost, shipping gives way first and then the lines, in proportion. */
function costOf(
  order: Order,
  balance: Balance,
  asked: (Units & { variantId?: string })[],
  remaining: number,
  first: First = "adjusted",
): Pick<Pricing, "lines" | "unclaimed" | "shipping" | "total"> {
  const money = (minor: number): Money => ({ minor, currency: order.currency });
  const left = new Map(balance.lines.map((line) => [line.id, { ...line }]));
  const taken = asked.map(({ id, quantity }) => {
    const line = left.get(id);
    if (!line) return { outOf: 0, forDrop: 0, byStaff: 0, cost: 0 };
    const { minor, forDrop } = splitAdjusted(line, quantity, first).taken;
    return { outOf: line.quantity, forDrop, byStaff: minor - forDrop, cost: take(line, quantity, first) };
  });
  const costs = taken.map(({ cost }) => cost);
  const amounts = sum(costs) > remaining ? apportion(remaining, costs) : costs;
  const takesLastUnit = [...left.values()].every(({ quantity }) => quantity === 0);
  const shipping = takesLastUnit ? Math.min(balance.shipping, remaining - sum(amounts)) : 0;
  return {
    lines: asked.map(({ id, quantity, variantId }, index) => ({
      id,
      quantity,
      name: left.get(id)?.name ?? id,
      amount: money(amounts[index] ?? 0),
      ...(variantId && { variantId }),
    })),
    unclaimed: taken,
    shipping: money(shipping),
    total: money(sum(amounts) + shipping),
  };
}

/** The order's status, as far as the ledger knows better. */
export function statusOf({ status }: Order, { claims, totalChange }: Balance): OrderStatus {
  if (claims.some(({ action }) => TRAITS[action.kind].claims === "order")) return "cancelled";
  // A source calls a paid order unpaid once it has raised the total.
  return status === "unpaid" && totalChange ? "unknown" : status;
}

/** Turns a request into the exact action. Lines that become other variants need their `products`. */
export function quote(order: Order, balance: Balance, request: ActionRequest, products: Product[] = []): Quote {
  const { claims, pays } = TRAITS[request.kind];
  const { price, otherwise } = BEHAVIOURS[request.kind];
  const status = statusOf(order, balance);
  const named = order.lines.filter(({ id }) => "lines" in request && unitsOf(id, request.lines) > 0);
  const download = pays === "on_arrival" && named.find(({ digital }) => digital);
  if (download) {
    return fail(
      "not_allowed",
      `Line ${download.id} is a download or a service, so it cannot be sent back. Ask for a refund.`,
    );
  }
  if (!isPossible(request.kind, { ...order, status })) {
    return fail("not_allowed", `Order ${order.number} is ${status}. ${otherwise}`);
  }
  const base: Action = {
    kind: request.kind,
    order: { source: order.source, id: order.id, number: order.number },
    lines: [],
    reason: "reason" in request ? request.reason : null,
    ...("condition" in request && request.condition && { condition: request.condition }),
    address: "address" in request ? request.address : null,
    amount: null,
    shipping: null,
    refundedElsewhere: balance.refundedElsewhere,
    ...(request.replacement && { replacement: request.replacement }),
    ...("own" in request && { actionId: request.actionId, own: request.own }),
    ...("byStaff" in request && request.byStaff && { byStaff: true }),
    ...("noDeductions" in request && request.noDeductions && { noDeductions: true }),
  };
  const earlier = balance.claims.map(({ action }) => action);
  if (claims === "nothing" && !("lines" in request)) {
    const paid = balance.uncollected > 0 && base.address ? { beforePayment: true as const } : { paid: balance.paid };
    const own = "own" in request && { quoted: request.quoted, remaining: balance.remaining };
    return price({ order, products, earlier, base: { ...base, ...paid }, ...own, ...costOf(order, balance, [], 0) });
  }

  // The rest that a source pays back would include these claims.
  const isUnpaidClaim = ({ action, status }: Balance["claims"][number]): boolean =>
    (namedLines(action).length > 0 || TRAITS[action.kind].pays === "quoted") &&
    (TRAITS[action.kind].pays !== "exact" || status !== "succeeded");
  if (pays === "rest" && balance.claims.some(isUnpaidClaim)) {
    return fail("not_allowed", `Order ${order.number} has another change under way, so only staff can cancel it.`);
  }

  const asked = "lines" in request ? mergeLines(request.lines) : balance.lines.filter(({ quantity }) => quantity > 0);
  const replaced = request.replacement && checkReplaced(request.replacement, balance, asked);
  if (replaced?.ok === false) return replaced;
  const units = checkUnits(order, balance, asked);
  if (!units.ok) return units;
  if (balance.remaining === null) return ok(null);
  // Nothing says how much of it was paid.
  if (status === "unpaid" && isPartPaid(order, balance.claims)) return ok(null);
  // A free replacement has no price of its own, and this request could not be moved to its original.
  const isFreeReplacement = !!order.replaces && order.total?.minor === 0;
  if (isFreeReplacement && pays !== "rest") return ok(null);
  // Nothing says what was paid for a line that the shop has added since.
  const isNew = ({ id }: Units): boolean => !balance.paid?.lines.some((line) => line.id === id);
  if (balance.totalChange && claims !== "order" && asked.some(isNew)) return ok(null);
  const { remaining, uncollected } = balance;
  if (asked.length === 0 || (remaining + uncollected === 0 && order.total?.minor !== 0)) {
    return fail("not_allowed", `Everything paid for order ${order.number} is already refunded or claimed.`);
  }

  const paysBack = paysAtOnce(request.kind) || givesCredit(request.kind);
  const isUnpaid = paysBack && remaining === 0 && (uncollected > 0 || isFreeReplacement);
  if (isUnpaid && pays !== "rest") {
    return fail("not_allowed", `Order ${order.number} is to be paid on delivery, so there is nothing to refund yet.`);
  }
  const first = claims === "nothing" ? "unadjusted" : "adjusted";
  const cost = costOf(order, balance, asked, remaining + (paysBack && !isUnpaid ? 0 : uncollected), first);
  return isUnpaid ? ok({ ...base, lines: cost.lines }) : price({ order, products, earlier, base, ...cost });
}
