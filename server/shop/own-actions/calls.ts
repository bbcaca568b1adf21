// What the ledger does for one of the shop's own actions in place of asking an order source.

import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import type { OwnRequest } from "../../../schema/domain/action.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import { accountOf, isAccount } from "../../../schema/domain/own-actions/account.ts";
import { type OwnWording, usageCapSchema } from "../../../schema/domain/own-actions/terms.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { CaseInputs } from "../../../schema/stored/case-inputs.ts";
import { type EntryRow, ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { callOf, choicesFor, inputOf, labelOf, termsOf } from "../../actions/custom/terms.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import type { Quotable } from "../../rules/money/pricing.ts";
import type { ShopContext } from "../context.ts";
import { entriesOn } from "../ledger/entries.ts";
import { namesOf } from "../privacy/pseudonym.ts";

const GONE = "This action is no longer in the shop's configuration.";
const MOST_USES = usageCapSchema.shape.count.maxValue ?? 0;

/** A fresh read of what an action is booked on. An account needs none. */
export async function readSubject(
  { orders }: ShopContext,
  email: string,
  ref: OrderRef,
): Promise<Result<{ order: Order }, "not_found" | "source_unavailable">> {
  return isAccount(ref) ? ok({ order: accountOf(email) }) : orders.read(email, ref);
}

/** Checks the input again, against today's declaration and choices, and asks for the amount. */
export async function prepareOwn(
  { ownActions }: ShopContext,
  order: Order,
  asked: OwnRequest,
): Promise<Result<Quotable, AssessFailure>> {
  const action = ownActions.get(asked.actionId);
  if (!action || action.order === isAccount(order)) return fail("not_allowed", GONE);
  const call = callOf(order, order.email, asked.own);
  const choices = await choicesFor(action, call);
  if (!choices.ok) return choices;
  const terms = termsOf(action, call, call.input, choices.value);
  if (!terms.ok) {
    const labels = (terms.error.issues ?? []).map(({ path }) => `"${labelOf(action, path)}"`).join(" and ");
    return fail("invalid_input", `What was asked for under ${labels} is no longer open to this customer.`);
  }
  const quoted = await action.quote?.({ ...call, input: inputOf(terms.value) });
  if (quoted?.ok === false) return quoted;
  // The caps count in the subject's currency.
  const subject = isAccount(order) ? { ...order, currency: quoted?.value?.currency ?? "" } : order;
  return ok({ order: subject, request: { ...asked, own: terms.value, quoted: quoted?.value }, products: [] });
}

/** Only the shop's own list tells two payments apart, as a customer can type the same thing in two ways. */
function choicesIn(own: OwnWording | undefined): string {
  return JSON.stringify(own?.values.flatMap(({ choice, value }) => (choice === undefined ? [] : value)));
}

export function ownFacts(
  { platform: { db }, ownActions }: ShopContext,
  order: Order,
  request: OwnRequest,
): CaseInputs["own"] {
  const { actionId } = request;
  const uses = db
    .select({ at: entries.createdAt })
    .from(entries)
    .where(
      and(
        inArray(entries.customerEmail, namesOf(db, order.email)),
        eq(sql`${entries.action} ->> 'actionId'`, actionId),
        ne(entries.status, "failed"),
      ),
    )
    .orderBy(desc(entries.createdAt))
    .limit(MOST_USES)
    .all();
  const cap = ownActions.get(actionId)?.maxPerCustomer;
  const onAccount = isAccount(order);
  const paidBefore =
    !onAccount &&
    entriesOn(db, order).some(
      ({ status, action }) =>
        status !== "failed" &&
        action.amount &&
        action.actionId === actionId &&
        choicesIn(action.own) === choicesIn(request.own),
    );
  return { actionId, onAccount, usedAt: uses.map(({ at }) => at), cap, paidBefore };
}

/** Only a repeat can tell how it ended, and only a shop that knows a key again may be sent one. */
export function isIdempotent({ ownActions }: ShopContext, { action }: EntryRow): boolean {
  return ownActions.get(action.actionId ?? "")?.idempotent ?? false;
}

export async function sendOwn({ ownActions }: ShopContext, entry: EntryRow): Promise<WriteOutcome> {
  const { actionId = "", own, order, amount } = entry.action;
  const action = ownActions.get(actionId);
  if (!action || !own) return { status: "failed", reference: null, message: GONE };
  return action.send(entry.key, callOf(order, entry.customerEmail, own), amount);
}
