import { and, count, eq, isNotNull, lte } from "drizzle-orm";
import type { QueueStatus } from "../../../schema/api/widget.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { CustomerHistory } from "../../ports/shop-api.ts";
import { nextOpenTime } from "../../rules/hours.ts";
import type { ShopContext } from "../context.ts";
import { expectedWait } from "../offline/expected-wait.ts";

export function queueStatus(
  context: ShopContext,
  policy: Policy,
  ticketId: string | null,
  staffed: boolean,
): Omit<QueueStatus, "contact"> {
  const own = context.platform.db
    .select({ status: tickets.status, createdAt: tickets.createdAt })
    .from(tickets)
    .where(eq(tickets.id, ticketId ?? ""))
    .get();
  const wait = waitForStaff(context, policy, staffed, own?.createdAt ?? null);
  const ticketOpen = own !== undefined && own.status !== "resolved";
  return {
    place: ticketId === null ? null : placeOf(context, ticketId),
    ticketOpen,
    ...wait,
    waitMinutes: ticketOpen ? wait.waitMinutes : null,
  };
}

/** For a ticket that has waited `since` then, or with null for one that would open now. */
export function waitForStaff(
  context: ShopContext,
  policy: Policy,
  staffed: boolean,
  since: number | null,
): CustomerHistory["wait"] {
  const now = context.platform.now();
  const opening = nextOpenTime(policy.hours, policy.timezone, now);
  return {
    open: opening === now,
    staffed,
    waitMinutes: staffed && opening === now ? expectedWait(context, policy, since ?? now) : null,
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
