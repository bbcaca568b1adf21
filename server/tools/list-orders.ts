import { z } from "zod";
import type { RawOrder } from "../../schema/domain/raw-order.ts";
import type { JsonObject } from "../../schema/json.ts";
import { OTHER_ADDRESS, refusalOf } from "./answer.ts";
import { orderStatus } from "./order-state.ts";
import { matcherFor, optionalPlace, optionalSearch } from "./search-words.ts";
import { customerTool } from "./tool.ts";

export const ORDERS_PER_PAGE = 10;
const ITEMS_NAMED = 10;
const NAME_LENGTH = 120;

/** Enough to recognise an order by, with what was searched for first. A page then always fits in one result. */
function nameItems(lines: RawOrder["lines"], search: string): JsonObject {
  const matches = matcherFor(search);
  const items = lines
    .map(({ name, quantity }) => ({ rank: matches([name]) ? 0 : 1, text: `${quantity} × ${name}` }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, ITEMS_NAMED)
    .map(({ text }) => text.slice(0, NAME_LENGTH).toWellFormed());
  return { items, ...(lines.length > items.length && { moreItems: lines.length - items.length }) };
}

export const listOrders = customerTool({
  description:
    "Lists the customer's newest orders with their number, status, date, total and item names, but no line ids. " +
    "Use it when they give no order number, or one that was not found.",
  read: true,
  input: z.object({
    search: optionalSearch.describe(
      'Words from an item\'s name, part of a number, or a date such as "2026-03". Leave it out for all orders.',
    ),
    page: optionalPlace.describe("2 and up for older orders. Leave it out for the newest."),
  }),
  async run({ search, page }, customer, scope) {
    const skip = ((page ?? 1) - 1) * ORDERS_PER_PAGE;
    const { found, total, matching, unavailable } = await scope.listOrders(customer, {
      search: search ?? "",
      skip,
      limit: ORDERS_PER_PAGE,
    });
    if (total === 0 && unavailable.length > 0) return refusalOf({ code: "source_unavailable", message: "" });
    const warnings = [
      unavailable.length > 0 &&
        `The order system "${unavailable.join('", "')}" did not answer, so orders may be missing from this list. Say so.`,
      matching > found.length &&
        `Only ${found.length} of ${matching} are shown. For another order, give search or a page from 1 to ${Math.ceil(matching / ORDERS_PER_PAGE)}, or ask for its number.`,
      total > 0 && matching === 0 && "No order matches that search. Try fewer words.",
      ...new Set(found.flatMap((one) => one.warnings ?? [])),
      total === 0 &&
        `No order was placed with this email address. The customer may have used another one. ${OTHER_ADDRESS}`,
    ];
    const orders = found.map(({ order, raw }) => ({
      orderId: order.number,
      source: order.source,
      ...orderStatus({ order, raw }),
      currency: order.currency,
      total: raw.total,
      placedAt: raw.placedAt ?? null,
      ...nameItems(raw.lines, search ?? ""),
    }));
    return {
      output: {
        orders,
        totalOrders: total,
        complete: unavailable.length === 0,
        warnings: warnings.filter((warning) => warning !== false),
      },
    };
  },
});
