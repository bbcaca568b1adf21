import type { Concern } from "../../../schema/stored/conversation-state.ts";
import type { RoutedConcern } from "../../agent/router.ts";
import type { ChatContext } from "../chat-context.ts";

const MAX_SUMMARY_LENGTH = 2000;

export function runningConcern({ state }: ChatContext): Concern | undefined {
  return state.concerns.find((concern) => concern.state === "running");
}

type Reading = Pick<Concern, "parts" | "opensForm" | "orderIds" | "tracking">;

/**
 * Gives a specialist work. It joins the concern that they already have, so that they run once. `reading` is what is
 * known of the new work; one who already has some is always called.
 */
export function assignConcern(
  chat: ChatContext,
  specialist: string,
  summary: string,
  state: "pending" | "running",
  reading: Reading = {},
): void {
  const held = chat.state.concerns.find((concern) => concern.specialist === specialist);
  if (!held) {
    const added = { specialist, summary: summary.slice(0, MAX_SUMMARY_LENGTH), state, needsVerification: false };
    chat.store.update({ concerns: [...chat.state.concerns, { ...added, ...reading }] });
    return;
  }
  const joined = held.summary.includes(summary) ? held.summary : `${held.summary}\n${summary}`;
  updateConcern(chat, specialist, {
    state,
    summary: joined.slice(-MAX_SUMMARY_LENGTH),
    parts: held.parts === undefined || reading.parts === undefined ? undefined : held.parts + reading.parts,
    opensForm: false,
    orderIds: [...new Set([...(reading.orderIds ?? []), ...(held.orderIds ?? [])])],
    tracking: reading.tracking ?? held.tracking,
  });
}

/** Gives each specialist what the router listed for them. */
export function assignRouted(chat: ChatContext, routed: RoutedConcern[]): void {
  for (const specialist of new Set(routed.map((concern) => concern.specialist))) {
    const own = routed.filter((concern) => concern.specialist === specialist);
    assignConcern(chat, specialist, [...new Set(own.map(({ summary }) => summary))].join("\n"), "pending", {
      parts: own.length,
      opensForm: own.every(({ needs }) => needs === "order" || needs === "tracking"),
      orderIds: [...new Set(own.flatMap(({ orderId }) => orderId ?? []))],
      tracking: trackingIn(own),
    });
  }
}

function trackingIn(routed: RoutedConcern[]): Concern["tracking"] {
  if (routed.some(({ needs }) => needs === "tracking")) return "asked";
  return routed.some(({ needs }) => needs === undefined) ? "possible" : undefined;
}

export function updateConcern({ store, state }: ChatContext, specialist: string, changes: Partial<Concern>): void {
  const concerns = state.concerns.map((held) => (held.specialist === specialist ? { ...held, ...changes } : held));
  store.update({ concerns });
}

/** The running concern is done with, unless it still waits for the customer to verify. */
export function endRun(chat: ChatContext): void {
  const concerns = chat.state.concerns
    .filter((concern) => concern.state !== "running" || concern.needsVerification)
    .map((concern): Concern => (concern.state === "running" ? { ...concern, state: "waiting" } : concern));
  chat.store.update({ concerns });
}

export function wakeWaitingConcerns({ store, state }: ChatContext): void {
  const concerns = state.concerns.map(
    (concern): Concern => ({ ...concern, state: "pending", needsVerification: false }),
  );
  store.update({ concerns });
}
