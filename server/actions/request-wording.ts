import { formatMoney } from "../../schema/domain/currency.ts";
import type { OwnWording } from "../../schema/domain/own-actions/terms.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import { say, type TextKey } from "../texts/say.ts";
import { valueText } from "./custom/wording.ts";
import { paysBack, TRAITS } from "./traits.ts";

type Named = Pick<CustomerRequest, "kind" | "own" | "amount" | "settlesAs">;

/** "Refund ($40.00)". A price difference may run either way, so it is left out. */
export function nameRequest(locale: string, { kind, own, amount, settlesAs }: Named): string {
  const name =
    kind === "custom" ? (own?.title ?? "") : say(locale, settlesAs ? `return.for.${settlesAs}` : `missed.kind.${kind}`);
  return amount?.minor && TRAITS[kind].pays !== "difference" ? `${name} (${formatMoney(amount, locale)})` : name;
}

/** "Order #1001", or nothing for an own action that takes no order. */
export function sayOrder(locale: string, order: string | null): string {
  return order === null ? "" : say(locale, "byMail.order", { order });
}

/** The sentences about an own action name no order, as it may have none, so its name does. */
export function nameOwnRequest(locale: string, request: Named & Pick<CustomerRequest, "orderId">): string {
  return [nameRequest(locale, request), sayOrder(locale, request.orderId)].filter(Boolean).join(" · ");
}

/** "Months: 2", for each value of an own action. */
export function sayValues(locale: string, { values }: OwnWording): string[] {
  return values.map((each) => `${each.label}: ${valueText(each, [say(locale, "own.no"), say(locale, "own.yes")])}`);
}

function sayOwnState(locale: string, request: CustomerRequest): string {
  const { state, next } = request;
  const what = nameOwnRequest(locale, request);
  if (next === "staff_decide" || next === "staff_retry") return say(locale, `own.${next}`, { what });
  if (!next) return say(locale, state === "done" ? "receipt.custom.succeeded" : "own.closed", { what });
  return say(locale, `receipt.custom.${next === "being_checked" ? "unknown" : "pending"}`, { what });
}

/** For a return that ends in no refund, which the other sentences promise. */
function keyWithoutRefund({ state, next, receivedAt }: CustomerRequest): TextKey {
  if (next === "customer_sends_items") return "return.awaited";
  if (next === "staff_retry") return "request.staff_retry";
  if (!next) return state === "done" ? "missed.succeeded" : "request.closed";
  if (receivedAt) return "return.inHand";
  return next === "staff_decide" ? "request.staff_decide" : "missed.pending";
}

function keyFor(request: CustomerRequest): TextKey {
  const { kind, state, next, amount, receivedAt, settlesAs } = request;
  const isUnpaid = TRAITS[kind].sendsGoods || amount?.minor === 0;
  if (settlesAs || (isUnpaid && (receivedAt || next === "customer_sends_items"))) return keyWithoutRefund(request);
  if (next === "staff_decide") return receivedAt ? "guided.returnStatus.received" : "request.staff_decide";
  if (next === "staff_retry") return "request.staff_retry";
  if (next === "customer_sends_items") return "guided.returnStatus.open";
  if (next === "refund_follows") return "guided.returnStatus.received";
  if (!next && state !== "done") return "request.closed";
  const waitsForGoods = TRAITS[kind].pays === "on_arrival";
  if (waitsForGoods && !next) return "guided.returnStatus.refunded";
  if (waitsForGoods && !receivedAt) return "guided.returnStatus.unknown";
  if (!amount?.minor || !paysBack(kind)) return next ? "missed.pending" : "missed.succeeded";
  return `guided.refundStatus.${next === "being_checked" ? "unknown" : next ? "pending" : "succeeded"}`;
}

export function itemsOf(lines: { quantity: number; name: string }[]): string {
  return lines.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ");
}

/** What became of the goods that a return gives nothing for, and what to do about it, as the mails say. Empty if none. */
export function sayLeftOut(locale: string, { orderId: order, lapsed, closed, notAccepted }: CustomerRequest): string {
  if (order === null) return "";
  return [
    notAccepted && `${say(locale, "mail.parcel.declined", { order })} ${itemsOf(notAccepted)}.`,
    notAccepted && say(locale, "mail.parcel.ask"),
    lapsed && say(locale, "steps.lapsed", { order }),
    closed && say(locale, "return.closed.items", { items: itemsOf(closed.lines) }),
    closed && say(locale, "return.closed.next"),
    closed?.reason && say(locale, "return.closed.reason", { reason: closed.reason }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Where a request stands, for its customer. */
export function sayRequest(locale: string, request: CustomerRequest): string {
  const leftOut = sayLeftOut(locale, request);
  if (request.lapsed && !request.receivedAt) return leftOut;
  return `${sayState(locale, request)} ${leftOut}`.trim();
}

function sayState(locale: string, request: CustomerRequest): string {
  if (request.own || request.orderId === null) return sayOwnState(locale, request);
  const amount = request.amount ? formatMoney(request.amount, locale) : "";
  const items = itemsOf(request.lines);
  // The part of a request that staff left out has no price of its own.
  const isPart = request.state === "declined" && !request.amount && items !== "";
  const what = nameRequest(locale, request) + (isPart ? ` (${items})` : "");
  return say(locale, keyFor(request), { what, order: request.orderId, amount });
}
