import { z } from "zod";
import type { Action } from "../../../schema/domain/action.ts";
import { type Money, toDecimal } from "../../../schema/domain/currency.ts";
import type { WriteStatus } from "../../../schema/domain/order.ts";
import type { JsonObject } from "../../../schema/json.ts";
import { readWriteStatus } from "../../normalize/status.ts";
import type { Dialect, WriteOutcome } from "../../ports/order-source.ts";
import type { SourceReply } from "../request.ts";
import type { CallName } from "./call.ts";

/**
 * Statuses that say the request was turned away. The other 4xx do not: 409, 423 and 425 can mean that this very key
 * is in progress, and a proxy can send 408, 429 or 499 after the shop has acted.
 */
const REFUSALS = [400, 401, 402, 403, 404, 405, 406, 410, 413, 415, 422];

const optionalText = z.union([z.string(), z.number()]).transform(String).nullable().catch(null);
const replySchema = z
  .object({
    id: optionalText,
    status: optionalText,
    code: optionalText,
    message: optionalText,
    error: z.union([z.object({ message: z.string() }).transform(({ message }) => message), optionalText]).catch(null),
  })
  .catch({ id: null, status: null, code: null, message: null, error: null });

/** An action's call and its default body. Null when the API has no call for it. */
export function writeCall(action: Action, unit: Dialect["money"]): { name: CallName; body: JsonObject } | null {
  const { amount, reason, address } = action;
  const spell = (money: Money): string | number => (unit === "major" ? toDecimal(money) : money.minor);
  const lines = action.lines.map(({ id, quantity }) => ({ id, quantity }));
  const payments = action.payments?.map(({ id, method, amount: share }) => ({ id, method, amount: spell(share) }));
  const payback = amount && { amount: spell(amount), currency: amount.currency, ...(payments && { payments }) };
  const swaps = action.lines.map(({ id, quantity, variantId }) => ({ id, quantity, ...(variantId && { variantId }) }));
  const restock = action.restock && { restock: true };
  switch (action.kind) {
    case "refund":
      return payback && { name: "refund", body: { ...payback, reason, lines, ...restock } };
    case "remove_items":
      return payback && { name: "removeItems", body: { ...payback, lines } };
    case "store_credit":
    case "goodwill":
      return payback && { name: "credit", body: { ...payback, reason: reason ?? action.kind, lines, ...restock } };
    case "replace":
      return { name: "replace", body: { reason, lines: swaps, ...restock } };
    case "cancel":
      return { name: "cancel", body: { reason } };
    case "change_address":
      return address && { name: "changeAddress", body: { address } };
    case "return":
      return { name: "return", body: { reason, lines } };
    case "exchange":
      return { name: "exchange", body: { difference: amount ? spell(amount) : 0, lines: swaps } };
    default:
      return null;
  }
}

/** For a `body` expression: what an API that refunds a return by itself must keep. The default body stays as it is. */
export function deductionValues({ deductions = [] }: Action, unit: Dialect["money"]): Record<string, string> {
  return Object.fromEntries(
    deductions.map(({ type, amount }) => [type, unit === "major" ? toDecimal(amount) : String(amount.minor)]),
  );
}

/** What a reply's body says of a write. The status is null where it names none. */
export function statedOutcome(json: unknown): { status: WriteStatus | null; reference: string | null } {
  const { id, status } = replySchema.parse(json);
  return { status: status === null ? null : readWriteStatus(status), reference: id };
}

/** The message completes "The source …". It can quote the reply, so the caller hides secrets in it. */
export function writeOutcome(reply: SourceReply): WriteOutcome {
  const { id: reference, status: spelled, code, message, error } = replySchema.parse(reply.json);
  const status = readWriteStatus(spelled);
  const tookEffect = status === "succeeded" || status === "pending";
  const isSuccess = reply.status >= 200 && reply.status < 300;
  if (isSuccess && tookEffect) return { status, reference, message: null, ...(code && { code }) };

  // An expression may have put the message where the reply itself does not have it.
  const said = message ?? error ?? reply.said;
  const detail = `(HTTP ${reply.status})${said ? `: ${said}` : ""}`;
  const isRefusal = isSuccess ? status === "failed" : REFUSALS.includes(reply.status) && !tookEffect;
  return isRefusal
    ? { status: "failed", reference, message: `refused ${detail}` }
    : { status: "unknown", reference, message: `gave no clear answer ${detail}` };
}
