import type { Report } from "../../../schema/api/reports.ts";
import { handoffReasonSchema } from "../../../schema/domain/handoff-fields.ts";
import { sum } from "../../normalize/paid.ts";
import type { DayFigures } from "./day.ts";
import { addUp } from "./remedies.ts";

function counted<Row extends { count: number }>(rows: Row[], matches: (row: Row) => boolean = () => true): number {
  return sum(rows.filter(matches).map(({ count }) => count));
}

export function byOutcome(rows: DayFigures["chats"]): Report["chats"] {
  const chats = {
    resolved: 0,
    refused: 0,
    unhelped: 0,
    abandoned: 0,
    escalated: 0,
    reopened: 0,
    active: 0,
    unknown: 0,
  };
  for (const { outcome, count } of rows) chats[outcome] += count;
  return chats;
}

/** One row for each value of `key`, with the named figures added up. */
function merged<Key extends string, Figure extends string, Row extends Record<Key, string> & Record<Figure, number>>(
  rows: Row[],
  key: Key,
  figures: Figure[],
): Row[] {
  const groups = new Map<string, Row>();
  for (const row of rows) {
    const earlier = groups.get(row[key]);
    const totals = figures.map((figure) => [figure, row[figure] + (earlier?.[figure] ?? 0)]);
    groups.set(row[key], { ...row, ...Object.fromEntries(totals) });
  }
  return [...groups.values()];
}

function firstReply(tickets: DayFigures["tickets"]): Report["firstReply"] {
  const waits = tickets.flatMap(({ waitedMs }) => (waitedMs === null ? [] : Math.round(waitedMs / 1000)));
  waits.sort((a, b) => a - b);
  const rank = (share: number): number | null => waits[Math.ceil(waits.length * share) - 1] ?? null;
  return {
    answered: waits.length,
    waiting: tickets.filter(({ waitedMs, status }) => waitedMs === null && status !== "resolved").length,
    medianSeconds: rank(0.5),
    p90Seconds: rank(0.9),
  };
}

export function summarise(days: DayFigures[]): Omit<Report, "from" | "to" | "timezone" | "days"> {
  const chats = days.flatMap((day) => day.chats);
  const tickets = days.flatMap((day) => day.tickets);
  const reviews = days.flatMap((day) => day.reviews);
  const refunds = days.flatMap((day) => day.refunds);
  const usage = days.flatMap((day) => day.usage);
  const microdollars = sum(usage.map((row) => row.microdollars));
  const decided = (how: string): number => tickets.filter(({ decision }) => decision === how).length;
  return {
    chats: byOutcome(chats),
    refunds: merged(refunds, "currency", ["automatic", "staff"]).sort((a, b) => a.currency.localeCompare(b.currency)),
    remedies: addUp(days.flatMap((day) => day.remedies)),
    ownActions: merged(
      days.flatMap((day) => day.ownActions),
      "actionId",
      ["automatic", "staff", "failed"],
    ).sort((a, b) => b.automatic + b.staff - a.automatic - a.staff),
    handoffReasons: handoffReasonSchema.options
      .map((reason) => ({ reason, count: tickets.filter((ticket) => ticket.reason === reason).length }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count),
    takeovers: tickets.filter(({ takeover }) => takeover).length,
    mailForStaff: tickets.filter(({ reason, takeover, byMail }) => reason === "no_progress" && !takeover && byMail)
      .length,
    drafts: tickets.filter(({ draft }) => draft).length,
    firstReply: firstReply(tickets),
    ratings: [1, 2, 3, 4, 5].map((score) => counted(chats, ({ rating }) => rating === score)),
    decisions: { followed: decided("followed"), changed: decided("changed"), declined: decided("declined") },
    reviews: { total: counted(reviews), wouldBeAutomatic: counted(reviews, ({ cause }) => cause === "approve_all") },
    cost: {
      microdollars,
      perChat: chats.length > 0 ? Math.round(microdollars / counted(chats)) : null,
      agents: merged(usage, "agent", ["calls", "microdollars"]).sort((a, b) => b.microdollars - a.microdollars),
    },
  };
}
