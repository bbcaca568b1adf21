import { and, desc, eq, inArray, isNull, min } from "drizzle-orm";
import type { Policy } from "../../../schema/domain/policy.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { nextOpenTime } from "../../rules/hours.ts";
import type { ShopContext } from "../context.ts";

const LATEST_TICKETS = 50;
const SPAN_MS = 14 * DAY_MS;
const FEWEST_REPLIES = 5;
const SHARE_WITHIN = 0.8;

/** Minutes within which most recent tickets had a first reply. Null with too few, or once the wait `since` then is longer. */
export function expectedWait(context: ShopContext, { hours, timezone }: Policy, since: number): number | null {
  const { db, now } = context.platform;
  // Staff take longer over mail than over somebody who waits in a chat.
  const latest = db
    .select({ id: tickets.id })
    .from(tickets)
    .where(isNull(tickets.mail))
    .orderBy(desc(tickets.number))
    .limit(LATEST_TICKETS);
  const waits = db
    .select({ createdAt: tickets.createdAt, repliedAt: min(ticketActivity.at) })
    .from(tickets)
    .innerJoin(ticketActivity, eq(ticketActivity.ticketId, tickets.id))
    .where(and(inArray(tickets.id, latest), eq(ticketActivity.type, "replied")))
    .groupBy(tickets.id)
    .all()
    // A ticket that came in overnight says nothing about the wait while the shop is open.
    .filter(({ createdAt }) => createdAt > now() - SPAN_MS && nextOpenTime(hours, timezone, createdAt) === createdAt)
    .flatMap(({ createdAt, repliedAt }) => (repliedAt === null ? [] : repliedAt - createdAt))
    .sort((a, b) => a - b);
  const usual = waits[Math.ceil(waits.length * SHARE_WITHIN) - 1];
  if (usual === undefined || waits.length < FEWEST_REPLIES) return null;

  const minutes = Math.max(1, Math.ceil(usual / 60_000));
  return now() - since <= minutes * 60_000 ? minutes : null;
}
