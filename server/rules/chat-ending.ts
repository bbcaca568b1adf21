import { z } from "zod";
import type { EventOf, StoredEvent } from "../../schema/domain/events.ts";
import type { ChatEnding } from "../../schema/stored/chat-ending.ts";
import type { StoredTrace, ToolTrace } from "../../schema/stored/trace.ts";

/** What happened between two ends of a turn. */
interface Exchange {
  events: StoredEvent[];
  trace: StoredTrace[];
}

/** They only lead up to an answer. */
const PRELIMINARY = ["get_customer", "withdraw_card", "transfer_to_specialist", "escalate_to_human"];
const VERIFICATION: StoredEvent["type"][] = ["verification_required", "code_sent", "verified"];
const QUESTION_MARK = /[?？؟](?!\w)/;

const refusalSchema = z.object({ error: z.object({ code: z.enum(["policy_denied", "not_allowed"]) }) });
const none = z.tuple([]);
const noAnswerSchema = z.union([
  z.object({ articles: none }),
  z.object({ products: none }),
  z.object({ orders: none }),
  z.object({ state: z.enum(["needs_staff", "with_staff"]) }),
]);

function exchangesOf(events: StoredEvent[], trace: StoredTrace[]): Exchange[] {
  const ends = events.filter(({ type }) => type === "turn_ended").map(({ seq }) => seq);
  return [(events[0]?.seq ?? 1) - 1, ...ends].map((start, index) => {
    const end = ends[index] ?? Number.POSITIVE_INFINITY;
    return {
      events: events.filter(({ seq }) => seq > start && seq <= end),
      trace: trace.filter(({ afterSeq }) => afterSeq >= start && afterSeq < end),
    };
  });
}

/** Each tool's last call, since a second try makes up for the first. */
function lastCalls(trace: StoredTrace[]): ToolTrace[] {
  const calls = trace
    .filter((entry) => entry.type === "tool")
    .filter(
      ({ tool, ahead, isError }) => !PRELIMINARY.includes(tool) && !(ahead && (isError || tool === "list_orders")),
    );
  return [...new Map(calls.map((call) => [call.tool, call])).values()];
}

/** Guided mode's questions and dead ends all have a way back to the menu. Only a dead end offers a person beside it. */
function leadsTo({ prompt, guided, text }: EventOf<"message">): "question" | "dead_end" | null {
  if (!prompt) return !guided && QUESTION_MARK.test(text) ? "question" : null;
  if (prompt.type !== "choices") return "question";
  const values = prompt.choices.map(({ value }) => value);
  if (!values.includes("menu")) return null;
  return values.includes("person") ? "dead_end" : "question";
}

/** Null for one that changes nothing, such as thanks and the reply to them. */
function verdictOn({ events, trace }: Exchange): ChatEnding | null {
  const calls = lastCalls(trace);
  const replies = events.filter((event) => event.type === "message").filter(({ author }) => author === "agent");
  const last = replies.at(-1);
  const next = last ? leadsTo(last) : null;
  const gate = events.findLast(({ type }) => VERIFICATION.includes(type));

  if ((gate && gate.type !== "verified") || events.some(({ type }) => type === "proposal")) return "abandoned";
  if (calls.some(({ output }) => refusalSchema.safeParse(output).success)) return "refused";
  if (calls.some(({ isError, output }) => isError || noAnswerSchema.safeParse(output).success)) return "unhelped";
  if (next === "question" && last?.prompt) return "abandoned";
  if (replies.some(({ citations }) => citations?.length)) return "resolved";
  // Before any order has been read, nothing can have been refused.
  if (next === "dead_end") return calls.length > 0 ? "refused" : "abandoned";
  if (events.some((event) => event.type === "order" || isCarriedOut(event))) return "resolved";
  if (last && calls.length > 0) return next ? "abandoned" : "resolved";

  const isNewConcern = trace.some(({ type }) => type === "route" || type === "transfer");
  if (!isNewConcern) return null;
  // With no specialist's reply, the router found the request unclear.
  const wasTakenUp = trace.some((entry) => entry.type === "model" && entry.agent !== "router");
  return wasTakenUp && next ? "abandoned" : "unhelped";
}

function isCarriedOut(event: StoredEvent): boolean {
  return event.type === "receipt" && event.status !== "failed";
}

/**
 * Judges a chat by its cards, controls and tool calls, and never by what was said. The last exchange that shows
 * anything decides, but an answer does not make up for a change that was refused or never confirmed. Null when nothing
 * shows either way.
 */
export function endingOf(events: StoredEvent[], trace: StoredTrace[]): ChatEnding | null {
  const openCards = new Set<string>();
  let ending: ChatEnding | null = null;
  let unmet: ChatEnding | null = null;
  for (const exchange of exchangesOf(events, trace)) {
    for (const event of exchange.events) {
      if (event.type === "proposal") openCards.add(event.proposalId);
      if (isCarriedOut(event)) unmet = null;
      if (event.type !== "proposal_closed") continue;
      openCards.delete(event.proposalId);
      if (event.state === "declined" || event.state === "expired") unmet = "abandoned";
      if (event.state === "stale") unmet = "refused";
    }
    const verdict = verdictOn(exchange);
    if (verdict === "refused") unmet = verdict;
    ending = verdict ?? ending;
  }
  return openCards.size > 0 ? "abandoned" : (unmet ?? ending);
}
