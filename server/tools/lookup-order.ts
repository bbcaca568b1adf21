import { z } from "zod";
import type { LedgerEntry } from "../../schema/domain/ledger.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { RawOrder } from "../../schema/domain/raw-order.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import type { JsonObject } from "../../schema/json.ts";
import { orderId } from "../actions/inputs.ts";
import { sayLeftOut } from "../actions/request-wording.ts";
import { describeSteps } from "../actions/step-wording.ts";
import { BUILT_IN_KINDS, modeOf, toolOf } from "../actions/traits.ts";
import { shareOf, splitPayment, uncollectedOf } from "../normalize/paid.ts";
import { orderState } from "./order-state.ts";
import { matcherFor, optionalPlace, optionalSearch } from "./search-words.ts";
import { orderTool } from "./tool.ts";

const MOST_LINES = 100;
/** A result that is too large is trimmed to this many, so the lines of a longer order say where they stand. */
const SURE_TO_FIT = 25;

/** A return shows the source's news at once, though the Shop has yet to act on it. */
function describeEntry(entry: LedgerEntry, order: Order): JsonObject {
  const { kind, amount, status, returnState, createdAt, updatedAt, lines } = entry;
  const record = returnState === "open" ? order.returns.find(({ id }) => id === entry.reference) : undefined;
  const receivedAt = entry.receivedAt ?? record?.receivedAt;
  return {
    kind,
    ...(entry.settlesAs && { endsIn: entry.settlesAs }),
    ...(entry.own && { action: entry.own.sentence }),
    ...(amount && { amount }),
    state: status,
    ...(returnState && { returnState: record && record.status !== "unknown" ? record.status : returnState }),
    requestedAt: createdAt,
    ...(receivedAt && { receivedAt }),
    ...(updatedAt.slice(0, 10) !== createdAt.slice(0, 10) && { updatedAt }),
    items: lines.map(({ name, quantity }) => `${quantity} × ${name}`),
  };
}

function describeRequest(request: CustomerRequest): JsonObject {
  const { kind, amount, state, next, createdAt, lines } = request;
  const customerWasTold = sayLeftOut("en", request);
  const items = lines.map(({ name, quantity }) => `${quantity} × ${name}`);
  const steps = request.steps && request.orderId && describeSteps(request.orderId, request.steps);
  return {
    kind,
    ...(request.own && { action: request.own.sentence }),
    ...(amount && { amount }),
    state,
    next,
    requestedAt: createdAt,
    items,
    ...(steps && { steps }),
    ...(customerWasTold && { customerWasTold }),
  };
}

/** By line, what one unit cost the customer with discounts and tax, where that is not its `price`. */
function paidEach(order: Order): (JsonObject | null)[] {
  const paid = splitPayment(order);
  return order.lines.map(({ price, quantity }, index) => {
    const minor = shareOf(paid?.lines[index] ?? 0, 1, quantity);
    return paid && quantity > 0 && minor !== price?.minor ? { paidEach: { minor, currency: order.currency } } : null;
  });
}

interface Wanted {
  search?: string | null;
  from_line?: number | null;
}

/** The lines to show, each with its index in the order, and how to reach the rest. */
function pickLines({ lines }: RawOrder, { search, from_line }: Wanted): { indexes: number[]; advice: string[] } {
  const matches = matcherFor(search ?? "");
  const indexes = lines
    .flatMap(({ id, name, options }, index) =>
      index + 1 >= (from_line ?? 1) && matches([id, name, ...Object.values(options ?? {})]) ? index : [],
    )
    .slice(0, MOST_LINES);
  if (indexes.length === lines.length) return { indexes, advice: [] };
  const shown = indexes.length === 0 ? "None of them fits that search and from_line." : "Not all are shown.";
  const more = "For others, call again with search, or with from_line after the last `position`.";
  return { indexes, advice: [`This order has ${lines.length} lines. ${shown} ${more}`] };
}

const ABOUT_REPLACEMENT =
  "This order is a free replacement. For a problem with its goods, call the usual tool on this order: code values " +
  "them at the original price, and staff decide.";

export const lookupOrder = orderTool({
  description:
    "Reads one order: status, dates, total, address, lines, and any refunds and returns so far. A line's " +
    "`claimable` units have had no remedy. Its `paidEach`, if given, is what a unit cost them, and not `price`. " +
    "`remaining` is the money not yet paid back. No money has moved for a return until its `returnState` is " +
    "refunded. `requests` are asked for but not done: do not ask for one again. Never offer or mention a remedy " +
    "whose tool is in `notOffered`. For where a parcel is, use track_shipment.",
  read: true,
  input: z.object({
    order_id: orderId,
    search: optionalSearch.describe("For a long order: only lines whose name, options or id have these words."),
    from_line: optionalPlace.describe("For a long order: start at the line with this `position`."),
  }),
  async run({ order, raw, warnings = [] }, { context }, wanted) {
    const { remaining, available, entries, requests, recorded, lacked, replaces } = await context.shop.books(order);
    const claimable = new Map(available.map(({ id, quantity }) => [id, quantity]));
    const each = paidEach(order);
    const { indexes, advice } = pickLines(raw, wanted);
    const lines = raw.lines.map((line, index) => ({
      ...(raw.lines.length > SURE_TO_FIT && { position: index + 1 }),
      ...line,
      ...each[index],
      claimable: claimable.get(line.id) ?? 0,
    }));
    const due = uncollectedOf(order);
    const notOffered = BUILT_IN_KINDS.filter((kind) => lacked.includes(kind) || modeOf(context.policy, kind) === "off")
      .map(toolOf)
      .filter((tool) => context.allowedTools.includes(tool));
    const { id: _id, number: _number, shipments: _shipments, refunds, returns, ...fields } = raw;
    return {
      output: {
        orderId: order.number,
        source: order.source,
        ...fields,
        currency: order.currency,
        ...orderState({ order, raw }),
        lines: lines.filter((_line, index) => indexes.includes(index)),
        remaining: remaining && { ...remaining },
        ...(replaces && { replaces, aboutReplacement: ABOUT_REPLACEMENT }),
        ...(due > 0 && { notYetPaid: { minor: due, currency: order.currency } }),
        // A refund or return that the ledger made is listed once, under `actions`.
        refunds: refunds?.filter(({ id }) => !recorded.refunds.includes(id)),
        returns: returns?.filter(({ id }) => !recorded.returns.includes(id)),
        actions: entries.map((entry) => describeEntry(entry, order)),
        requests: requests
          .map(describeRequest)
          .filter(({ state, steps, customerWasTold }) => state !== "done" || steps || customerWasTold),
        ...(notOffered.length > 0 && { notOffered }),
        warnings: [...advice, ...warnings],
      },
    };
  },
});
