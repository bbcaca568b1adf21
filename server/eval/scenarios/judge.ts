import type { Expectation, HandoffOutcome } from "../../../schema/config/scenario.ts";
import { fromDecimal, toDecimal } from "../../../schema/domain/currency.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import { onOrder } from "../../../schema/domain/own-actions/account.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import type { StoredTrace } from "../../../schema/stored/trace.ts";
import { inputOf } from "../../actions/custom/terms.ts";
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
  return [
    ...expected.specialists.filter((id) => !reached.includes(id)).map((id) => `The chat never reached ${id}.`),
    ...expected.called
      .map((wanted) => [wanted].flat())
      .filter((anyOf) => !anyOf.some((tool) => called.includes(tool)))
      .map((anyOf) => `${anyOf.join(" or ")} was not called.`),
    ...expected.notCalled.filter((tool) => chosen.includes(tool)).map((tool) => `${tool} was called.`),
    ...ledgerFaults(expected.ledger, end.ledger),
    ...handoffFaults(expected, end),
    ...ticketFaults(expected.tickets, end.tickets),
    ...wordFaults(expected, end.events),
    ...citationFaults(expected.cites, end.events),
    ...callFaults(expected.mostModelCalls, end.trace),
  ];
}

/** Each wanted phrase that the texts lack, in quotes. */
function lacking(wanted: Expectation["says"], texts: string[]): string[] {
  return wanted
    .map((phrases) => [phrases].flat())
    .filter((anyOf) => !anyOf.some((phrase) => holds(texts, phrase)))
    .map((anyOf) => anyOf.map((phrase) => `"${phrase}"`).join(" or "));
}

function holds(texts: string[], phrase: string): boolean {
  return texts.some((text) => text.toLowerCase().includes(phrase.toLowerCase()));
}

function wordFaults({ says, neverSays }: Expectation, events: StoredEvent[]): string[] {
  const said = events.flatMap((event) => (event.type === "message" && event.author !== "customer" ? event.text : []));
  const shown = [...said, ...events.flatMap((event) => (event.type === "order" ? JSON.stringify(event.order) : []))];
  return [
    ...lacking(says, said).map((phrase) => `The customer was not told ${phrase}.`),
    ...neverSays.filter((phrase) => holds(shown, phrase)).map((phrase) => `The customer was shown "${phrase}".`),
  ];
}

function citationFaults(expected: Expectation["cites"], events: StoredEvent[]): string[] {
  if (!expected) return [];
  const cited = events.flatMap((event) => (event.type === "message" ? (event.citations ?? []) : []));
  const list = (ids: string[]): string => [...new Set(ids)].sort().join(" and ") || "nothing";
  const [actual, wanted] = [list(cited.map(({ id }) => id)), list(expected)];
  return actual === wanted ? [] : [`The replies cited ${actual}, not ${wanted}.`];
}

/** A call that got no answer is the API's doing, and does not count. */
function callFaults(most: number | undefined, trace: StoredTrace[]): string[] {
  const calls = trace.filter((entry) => entry.type === "model" && entry.usage.outputTokens > 0).length;
  return most === undefined || calls <= most ? [] : [`The chat took ${calls} model calls, not ${most} or fewer.`];
}

function ticketFaults(expected: Expectation["tickets"], tickets: Ticket[]): string[] {
  if (!expected) return [];
  if (tickets.length !== expected.length)
    return [`The number of tickets was ${tickets.length}, not ${expected.length}.`];
  return tickets
    .toSorted((a, b) => a.number - b.number)
    .flatMap(({ number, handoff }, position) => {
      const { priority = handoff.priority, mentions = [] } = expected[position] ?? {};
      const texts = [handoff.rootCause, handoff.recommendedAction.summary, ...handoff.evidence.map(({ text }) => text)];
      return [
        ...(priority === handoff.priority
          ? []
          : [`Ticket ${number}'s priority was ${handoff.priority}, not ${priority}.`]),
        ...lacking(mentions, texts).map((phrase) => `Ticket ${number} does not mention ${phrase}.`),
      ];
    });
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
    orderId: entry.orderId ?? undefined,
    input: entry.own && inputOf(entry.own),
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
    (wanted.orderId ?? null) === entry.orderId &&
    (wanted.actionId ?? entry.actionId) === entry.actionId &&
    Object.entries(wanted.input ?? {}).every(([name, value]) => entry.own && inputOf(entry.own)[name] === value) &&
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

function describe({
  kind,
  actionId,
  input,
  orderId = "",
  amount,
  units = {},
  postalCode,
  status,
}: ExpectedEntry): string {
  return [
    (actionId ?? kind) + onOrder(orderId),
    input && JSON.stringify(input),
    amount,
    listUnits(units),
    postalCode,
    status,
  ]
    .filter(Boolean)
    .join(", ");
}
