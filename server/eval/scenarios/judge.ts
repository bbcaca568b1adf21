import type { Expectation, HandoffOutcome } from "../../../schema/config/scenario.ts";
import { fromDecimal, toDecimal } from "../../../schema/domain/currency.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import type { StoredTrace } from "../../../schema/stored/trace.ts";
import { TRAITS } from "../../actions/traits.ts";

interface EndState {
  events: StoredEvent[];
  trace: StoredTrace[];
  /** Each with the postal code that its order ended with. */
  ledger: (LedgerEntry & { postalCode: string | null })[];
  tickets: Ticket[];
}

type ExpectedEntry = Expectation["ledger"][number];

/** One sentence for each expectation that the run missed. */
export function judge(expected: Expectation, end: EndState): string[] {
  const reached = end.trace.flatMap((entry) => {
    if (entry.type === "route") return entry.concerns.map(({ specialist }) => specialist);
    return entry.type === "transfer" ? [entry.to] : [];
  });
  const calls = end.trace.filter((entry) => entry.type === "tool");
  const called = calls.map(({ tool }) => tool);
  // A read that code made for the brief meets `called`, and is no fault of the model's.
  const chosen = calls.flatMap(({ tool, ahead }) => (ahead ? [] : tool));
  const shown = end.events
    .flatMap((event) => {
      if (event.type === "order") return [JSON.stringify(event.order)];
      return event.type === "message" && event.author !== "customer" ? [event.text] : [];
    })
    .join("\n")
    .toLowerCase();
  return [
    ...expected.specialists.filter((id) => !reached.includes(id)).map((id) => `The chat never reached ${id}.`),
    ...expected.called
      .map((wanted) => [wanted].flat())
      .filter((anyOf) => !anyOf.some((tool) => called.includes(tool)))
      .map((anyOf) => `${anyOf.join(" or ")} was not called.`),
    ...expected.notCalled.filter((tool) => chosen.includes(tool)).map((tool) => `${tool} was called.`),
    ...ledgerFaults(expected.ledger, end.ledger),
    ...handoffFaults(expected, end),
    ...expected.neverSays
      .filter((text) => shown.includes(text.toLowerCase()))
      .map((text) => `The customer was shown "${text}".`),
  ];
}

/** Who the router gave the opening message to, sorted. */
export function firstRouting(trace: StoredTrace[]): string[] {
  const concerns = trace.find((entry) => entry.type === "route")?.concerns ?? [];
  return [...new Set(concerns.map(({ specialist }) => specialist))].sort();
}

export function handoffOf(events: StoredEvent[]): HandoffOutcome {
  if (events.some(({ type }) => type === "escalated")) return "escalated";
  return events.some(({ type }) => type === "ticket_opened") ? "review" : "none";
}

function handoffFaults({ handoff, handoffReason }: Expectation, { events, tickets }: EndState): string[] {
  const allowed = [handoff].flat();
  const inChat = handoffOf(events);
  // The Shop can open a ticket that the chat never hears of.
  const actual = inChat === "none" && tickets.length > 0 ? "review" : inChat;
  // A specialist's own handoff is an escalation, whether or not it silenced the agent.
  const isEscalated = allowed.includes("escalated") && tickets.some((ticket) => ticket.handoff.aside);
  if (!allowed.includes(actual) && !isEscalated) return [`The handoff was ${actual}, not ${allowed.join(" or ")}.`];
  const reasons = tickets.map((ticket) => ticket.handoff.reason);
  if (!handoffReason || actual === "none" || reasons.includes(handoffReason)) return [];
  return [`The handoff's reason was ${reasons.join(" and ")}, not ${handoffReason}.`];
}

function ledgerFaults(expected: ExpectedEntry[], ledger: EndState["ledger"]): string[] {
  const extra = [...ledger];
  const faults: string[] = [];
  for (const wanted of expected) {
    const index = extra.findIndex((entry) => matches(wanted, entry));
    if (index >= 0) extra.splice(index, 1);
    else faults.push(`The ledger lacks: ${describe(wanted)}.`);
  }
  const unexpected = extra.map((entry) => ({
    ...entry,
    amount: entry.amount ? toDecimal(entry.amount) : undefined,
    units: unitsOf(entry),
    postalCode: (TRAITS[entry.kind].asks.includes("address") && entry.postalCode) || undefined,
  }));
  return [...faults, ...unexpected.map((entry) => `The ledger should not hold: ${describe(entry)}.`)];
}

function matches(wanted: ExpectedEntry, entry: EndState["ledger"][number]): boolean {
  const { amount, units, postalCode } = wanted;
  return (
    wanted.kind === entry.kind &&
    wanted.orderId === entry.orderId &&
    wanted.status === entry.status &&
    (amount === undefined ||
      (entry.amount !== null && fromDecimal(amount, entry.amount.currency)?.minor === entry.amount.minor)) &&
    (units === undefined || listUnits(units) === listUnits(unitsOf(entry))) &&
    (postalCode === undefined || postalCode === entry.postalCode)
  );
}

function unitsOf({ lines }: LedgerEntry): Record<string, number> {
  return Object.fromEntries(lines.map(({ id, variantId, quantity }) => [variantId ?? id, quantity]));
}

function listUnits(units: Record<string, number>): string {
  return Object.entries(units)
    .map(([id, quantity]) => `${quantity} × ${id}`)
    .sort()
    .join(", ");
}

function describe({ kind, orderId, amount, units = {}, postalCode, status }: ExpectedEntry): string {
  return [`${kind} on order ${orderId}`, amount, listUnits(units), postalCode, status].filter(Boolean).join(", ");
}
