import { and, desc, eq, gt, inArray, ne, or, sql } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { Money } from "../../../schema/domain/currency.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { CustomerRequest, NextStep } from "../../../schema/domain/request.ts";
import { OPEN_STATES } from "../../../schema/domain/request.ts";
import { prepared } from "../../../schema/prepared.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { type RequestRow, requests } from "../../../schema/tables/shop/requests.ts";
import { ownMarksOf } from "../../actions/custom/wording.ts";
import { namedLines, paysBack } from "../../actions/traits.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { sum } from "../../normalize/paid.ts";
import { atHand } from "../../rules/returns/owed.ts";
import { notCome } from "../../rules/returns/parts.ts";
import { recordOfReturn } from "../../rules/returns/payout.ts";
import { isUnfinishedReturn } from "../ledger/schedule.ts";
import { stepsOf } from "../trips/steps.ts";
import { hasLapsed, hasTrip } from "../trips/trip.ts";
import { entriesOf, live, requestById, requestsOn } from "./rows.ts";

// The one read of where requests stand. Whoever tells a customer or a model takes it from here.

const MOST_RECENT = 10;
const RECENT_MS = 90 * DAY_MS;

const selectRecent = prepared((db) => {
  const isOpen = inArray(requests.state, OPEN_STATES);
  return db
    .select()
    .from(requests)
    .where(
      and(
        eq(requests.customerEmail, sql.placeholder("email")),
        ne(requests.state, "superseded"),
        or(isOpen, gt(requests.updatedAt, sql.placeholder("since"))),
      ),
    )
    .orderBy(desc(isOpen), desc(requests.seq))
    .limit(MOST_RECENT);
});

function nextStep({ state, askedAt }: RequestRow, entries: EntryRow[], arrived: boolean): NextStep | null {
  if (state === "with_staff") {
    const last = entries.at(-1);
    return last?.status === "failed" && last.updatedAt >= askedAt ? "staff_retry" : "staff_decide";
  }
  if (state !== "under_way") return null;
  const statuses = live(entries).map(({ status }) => status);
  if (statuses.includes("unknown")) return "being_checked";
  if (statuses.includes("pending")) return "shop_completes";
  return arrived ? "refund_follows" : "customer_sends_items";
}

function refundedFor({ arrivals }: EntryRow): Money | null {
  const amounts = arrivals.flatMap(({ paid }) => (paid && paysBack(paid.kind) ? (paid.amount ?? []) : []));
  return amounts[0] ? { ...amounts[0], minor: sum(amounts.map(({ minor }) => minor)) } : null;
}

function leftOutOf(goods: EntryRow): Pick<CustomerRequest, "closed" | "notAccepted"> {
  const { restClosed, trip, arrivals } = goods;
  const lines = restClosed && !trip?.lapsedAt ? notCome(goods) : [];
  // A parcel that has had its new goods was refused only a price difference.
  const notAccepted = arrivals.flatMap((parcel) => (parcel.end === "declined" && !parcel.paid ? parcel.lines : []));
  return {
    ...(lines.length > 0 && { closed: { lines, reason: trip?.closingReason ?? null } }),
    ...(notAccepted.length > 0 && { notAccepted }),
  };
}

/** With a fresh `order`, a return shows its arrival at once, though the Shop has yet to act on it. */
export function viewOf(db: Database, request: RequestRow, order?: Order): CustomerRequest {
  const { id, action, state, ticketId, createdAt, updatedAt } = request;
  const entries = entriesOf(db, request);
  const goods = entries.findLast(({ returnState }) => returnState !== null);
  const record = order && goods && recordOfReturn(order, goods);
  const hasParcels = !!goods?.arrivals.length;
  const isReported = !hasParcels && (record?.status === "received" || record?.status === "refunded");
  const arrived = goods?.returnState !== "open" || isReported;
  const shown = (goods && hasParcels && atHand(goods, entries)) || action;
  const trip = entries.findLast(hasTrip);
  const atSource = (order && trip && !hasParcels ? recordOfReturn(order, trip)?.status : null) ?? "open";
  const steps = trip && (atSource === "open" || atSource === "unknown") ? stepsOf(trip) : undefined;
  const refundedSoFar = goods && isUnfinishedReturn(goods) ? refundedFor(goods) : null;
  return {
    id,
    orderId: orderIdOf(action.order),
    kind: action.kind,
    ...ownMarksOf(action),
    ...(action.settlesAs && { settlesAs: action.settlesAs }),
    lines: namedLines(shown),
    amount: shown.amount,
    state,
    next: nextStep(request, entries, arrived),
    ticketId,
    receivedAt: goods?.receivedAt ?? record?.receivedAt ?? null,
    ...(refundedSoFar && { refundedSoFar }),
    ...(steps && { steps }),
    ...(trip && hasLapsed(trip) && { lapsed: true }),
    ...(goods && leftOutOf(goods)),
    createdAt: new Date(createdAt).toISOString(),
    updatedAt: new Date(updatedAt).toISOString(),
  };
}

export function viewById(db: Database, id: string | null): CustomerRequest | null {
  const request = requestById(db, id);
  return request ? viewOf(db, request) : null;
}

/** Oldest first. */
export function requestsOnOrder(db: Database, order: Order): CustomerRequest[] {
  return requestsOn(db, order)
    .filter(({ state }) => state !== "superseded")
    .map((request) => viewOf(db, request, order));
}

/** The open ones and then those that ended lately, each newest first. */
export function requestsOfCustomer(db: Database, email: string, now: number): CustomerRequest[] {
  return selectRecent(db)
    .all({ email, since: now - RECENT_MS })
    .map((request) => viewOf(db, request));
}
