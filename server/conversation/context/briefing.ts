import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { Concern } from "../../../schema/stored/conversation-state.ts";
import { type Brief, renderBrief } from "../../agent/brief.ts";
import { modelView } from "../../hooks/model-view.ts";
import { localDate } from "../../normalize/calendar.ts";
import type { ToolRun } from "../../ports/tool.ts";
import type { ChatContext } from "../chat-context.ts";
import { isByAssistant } from "../identity/assistant.ts";
import { asShown, isWithheld } from "../identity/visibility.ts";
import { isByMail } from "../mail/state.ts";
import { photosOf } from "../proposals/complaints.ts";
import { findProposal, openProposals } from "../proposals/proposals.ts";
import { currentTurn, type TurnStep } from "../turn/turn.ts";
import { describeAction, describeFacts } from "./describe.ts";
import { historyFacts, historyOf, outlook } from "./history-facts.ts";
import { rememberedStatements } from "./memory.ts";

const RECENT_EVENTS = 120;
const ANSWERED_CARDS = 3;

function isFromCustomer(event: StoredEvent): boolean {
  return event.type === "photo" || (event.type === "message" && event.author === "customer");
}

/**
 * The recent events that a model may read. Messages that wait for the next turn are left to it, and once
 * verification has lapsed it is told no more than the visitor is shown.
 */
export function eventsForModel(chat: ChatContext): StoredEvent[] {
  const { lastSeqAtStart } = currentTurn(chat);
  const events = chat.store
    .recentEvents(RECENT_EVENTS)
    .filter((event) => !isFromCustomer(event) || event.seq <= lastSeqAtStart);
  return events.filter((event) => !isWithheld(chat, event.seq) && asShown(chat, event).type !== "hidden");
}

/** The latest taps. What has come of a confirmed card is in the ledger's facts and the history. */
function answeredCards(chat: ChatContext, events: StoredEvent[]): string[] {
  return events
    .filter((event) => event.type === "proposal_closed")
    .filter(({ state }) => state === "confirmed" || state === "declined")
    .slice(-ANSWERED_CARDS)
    .flatMap(({ proposalId }) => findProposal(chat, proposalId) ?? [])
    .filter(({ state }) => state !== "stale")
    .map(({ state, assessment: { action, isSwitched, alternatives } }) => {
      const asked = isSwitched ? alternatives?.[0] : undefined;
      return `The customer ${state}: ${describeAction(action)}${asked ? `, in place of the ${describeAction(asked.action)}` : ""}.`;
    });
}

export function briefFor({ chat, policy }: TurnStep, concern: Concern, reads: ToolRun[], isFollowUp: boolean): string {
  const events = eventsForModel(chat);
  const { customer, ownerEmail, facts, concerns, handBack, locale } = chat.state;
  const reader = { now: chat.platform.now(), policy, locale };
  const lapsed = !customer && ownerEmail !== null;
  const proposed = openProposals(chat).map(({ assessment }) => assessment);
  const brief: Brief = {
    concern: concern.summary,
    isFollowUp,
    otherConcerns: concerns.filter(({ specialist }) => specialist !== concern.specialist).map(({ summary }) => summary),
    today: localDate(chat.platform.now(), policy.timezone),
    locale,
    verified: customer !== null,
    byMail: isByMail(chat),
    byAssistant: isByAssistant(chat),
    hasPhoto: photosOf(chat).ids.length > 0,
    caseFacts: customer
      ? [...describeFacts(facts, proposed, historyOf(chat)?.requests ?? [], reader), ...answeredCards(chat, events)]
      : [],
    orders: reads.map(({ trace, output }) => ({ tool: trace.tool, result: modelView(trace.tool, output, reader) })),
    history: historyFacts(chat),
    outlook: outlook(chat),
    statements: rememberedStatements(chat),
    handBack: handBack && lapsed ? { instruction: null } : handBack,
    events,
    notices: lapsed ? [] : currentTurn(chat).inputs.filter((input) => input.type !== "message"),
  };
  return renderBrief(brief);
}
