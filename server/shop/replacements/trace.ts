import { and, eq, inArray, ne } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { ActionRequest } from "../../../schema/domain/action.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { type EntryRow, ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { isPossible } from "../../actions/behaviours.ts";
import { BUILT_IN_KINDS, sendsAgain, TRAITS } from "../../actions/traits.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import { mergeLines } from "../../rules/request.ts";
import type { ShopContext } from "../context.ts";
import { namesOf } from "../privacy/pseudonym.ts";
import { originalLine } from "./original-lines.ts";

// Nothing was paid for a replacement order, so a remedy on it is priced, claimed and paid on its original.

/** A shop may replace a replacement, and point to that. The bound also ends a circle. */
const MOST_STEPS = 5;

interface Asked<Request extends ActionRequest = ActionRequest> {
  order: Order;
  request: Request;
}

/** The entry that made this order. Staff who made one by hand give its number as the reference. */
function entryThatMade(db: Database, { source, id, number, email }: Order): EntryRow | undefined {
  const made = and(
    inArray(entries.customerEmail, namesOf(db, email)),
    eq(entries.source, source),
    ne(entries.sourceOrderId, id),
    inArray(entries.kind, BUILT_IN_KINDS.filter(sendsAgain)),
    inArray(entries.reference, [id, number, `#${number}`]),
  );
  return db.select().from(entries).where(made).get();
}

/** The id of the order that this one replaces, by its source's word or the ledger's. */
export function originalOf(db: Database, order: Order): string | undefined {
  const said = order.replaces === order.id ? undefined : order.replaces;
  return entryThatMade(db, order)?.sourceOrderId ?? said;
}

/** Null where the chain does not end in an order of this customer's. */
async function readOriginal(context: ShopContext, from: Order): Promise<Result<Order | null, "source_unavailable">> {
  let order = from;
  for (let step = 0; step <= MOST_STEPS; step += 1) {
    const id = originalOf(context.platform.db, order);
    if (id === undefined) return ok(order);
    const read = await context.orders.read(from.email, { source: from.source, id, number: id });
    if (!read.ok) return read.error.code === "not_found" ? ok(null) : fail("source_unavailable", read.error.message);
    order = read.value.order;
  }
  return ok(null);
}

/** Whether it is about the replacement's goods, and not about changing a parcel that has yet to leave. */
function isForItsGoods({ order, request: { kind } }: Asked): boolean {
  const { changesParcel, goodsTravelBack } = TRAITS[kind];
  if (changesParcel && order.status === "paid") return false;
  // One that was cancelled has still to be made up for.
  return isPossible(kind, order) || (order.status === "cancelled" && !changesParcel && !goodsTravelBack);
}

/** Moves a request for units of a replacement order to its original. Any other stays as it is. */
export async function traceToOriginal<Request extends ActionRequest>(
  context: ShopContext,
  asked: Asked<Request>,
): Promise<Result<Asked<Request>, AssessFailure>> {
  const { db } = context.platform;
  const { order } = asked;
  const request: ActionRequest = asked.request;
  const stays = ok(asked);
  if (!("lines" in request) || !isForItsGoods(asked) || !originalOf(db, order)) return stays;
  const original = await readOriginal(context, order);
  if (!original.ok) return original;
  if (!original.value) return stays;

  const originals = original.value.lines;
  const made = entryThatMade(db, order)?.action.lines ?? [];
  // These are an exchange's new goods, which were settled at another price than the original's.
  if (made.some(({ variantId }) => variantId)) return stays;
  const replaced = made.map(({ id }) => id);
  const isOnlyLine = order.lines.length === 1 && replaced.length === 1;
  const ids = new Map(
    order.lines.map((line) => [line.id, isOnlyLine ? replaced[0] : originalLine(line, originals, replaced)?.id]),
  );
  if (request.lines.some(({ id }) => !ids.get(id))) return stays;
  const inOriginal = <Line extends { id: string }>(line: Line): Line => ({ ...line, id: ids.get(line.id) ?? line.id });
  const sent = order.lines
    .map(({ id, quantity, refundedQuantity }) => ({ id, quantity: quantity - refundedQuantity }))
    .filter(({ id, quantity }) => ids.get(id) && quantity > 0);
  const replacement = { id: order.id, number: order.number, lines: mergeLines(sent.map(inOriginal)) };
  const moved = { ...asked.request, lines: request.lines.map(inOriginal), replacement };
  return ok({ order: original.value, request: moved });
}

/** What staff choose on a ticket about a replacement is for that replacement's units too. */
export function asOnTicket<Request extends object>({ handoff }: Pick<Ticket, "handoff">, request: Request): Request {
  const replacement = handoff.recommendedAction.action?.replacement;
  return replacement ? { ...request, replacement } : request;
}
