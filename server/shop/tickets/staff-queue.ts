import { and, count, eq, inArray, isNull, max, type SQL } from "drizzle-orm";
import type { QueuedTicket, QueueSummary, TicketQuery } from "../../../schema/api/queue.ts";
import type { Page } from "../../../schema/api/staff.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { nextOpenTime } from "../../rules/hours.ts";
import { newsOn } from "../../rules/tickets/kind.ts";
import type { ShopContext } from "../context.ts";
import type { Policies } from "../policy/policies.ts";
import type { Tickets } from "./tickets.ts";

/** A wait that begins while the shop is closed counts from the next opening. */
function dueAt({ status, waitingSince, handoff }: Ticket, { responseMinutes, hours, timezone }: Policy): string | null {
  const minutes = responseMinutes[handoff.priority];
  if (status === "resolved" || waitingSince === null || minutes === null) return null;
  const start = nextOpenTime(hours, timezone, Date.parse(waitingSince));
  return start === null ? null : new Date(start + minutes * 60_000).toISOString();
}

/** The queue as a member of staff sees it. */
export class StaffQueue {
  readonly #context: ShopContext;
  readonly #tickets: Tickets;
  readonly #policies: Policies;

  constructor(context: ShopContext, stored: Tickets, policies: Policies) {
    this.#context = context;
    this.#tickets = stored;
    this.#policies = policies;
  }

  list(query: TicketQuery, staffId: string): Page<QueuedTicket> {
    const { policy } = this.#policies.current();
    const { items, next } = this.#tickets.list(query, staffId);
    const mailed = items.filter(({ mail, status }) => mail && status !== "resolved").map(({ id }) => id);
    const news = new Map(this.#tickets.where(inArray(tickets.id, mailed)).map((ticket) => [ticket.id, newsOn(ticket)]));
    return {
      items: items.map((ticket) => ({ ...ticket, dueAt: dueAt(ticket, policy), news: news.get(ticket.id) ?? null })),
      next,
    };
  }

  summary(staffId: string): QueueSummary {
    const tally = (where: SQL | undefined): { total: number; newest: number | null } =>
      this.#context.platform.db
        .select({ total: count(), newest: max(tickets.number) })
        .from(tickets)
        .where(where)
        .get() ?? { total: 0, newest: null };
    const unresolved = inArray(tickets.status, ["open", "claimed"]);
    const unassigned = tally(and(unresolved, isNull(tickets.assigneeId)));
    return {
      counts: {
        mine: tally(and(unresolved, eq(tickets.assigneeId, staffId))).total,
        unassigned: unassigned.total,
        all: tally(unresolved).total,
        resolved: tally(eq(tickets.status, "resolved")).total,
      },
      newest: unassigned.newest ?? 0,
    };
  }

  follow(staffId: string): ReadableStream<Uint8Array> {
    return this.#tickets.readers.open(staffId, []);
  }
}
