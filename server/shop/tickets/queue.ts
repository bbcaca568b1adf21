import { and, count, eq, isNotNull, lte } from "drizzle-orm";
import type { QueueStatus } from "../../../schema/customer-api.ts";
import type { Policy } from "../../../schema/policy.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { nextOpenTime } from "../../rules/hours.ts";
import type { ShopContext } from "../context.ts";

export function queueStatus(context: ShopContext, { hours, timezone }: Policy, ticketId: string | null): QueueStatus {
  const now = context.platform.now();
  const opening = nextOpenTime(hours, timezone, now);
  return {
    place: ticketId === null ? null : placeOf(context, ticketId),
    open: opening === now,
    opensAt: opening === null || opening === now ? null : new Date(opening).toISOString(),
  };
}

/** Among the chats' tickets that nobody has claimed, oldest first. */
function placeOf({ platform: { db } }: ShopContext, ticketId: string): number | null {
  const waiting = and(eq(tickets.status, "open"), isNotNull(tickets.conversationId));
  const own = db
    .select({ number: tickets.number })
    .from(tickets)
    .where(and(waiting, eq(tickets.id, ticketId)))
    .get();
  if (!own) return null;
  return (
    db
      .select({ place: count() })
      .from(tickets)
      .where(and(waiting, lte(tickets.number, own.number)))
      .get()?.place ?? null
  );
}
