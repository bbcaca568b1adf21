import type { VerifiedCustomer } from "../../../schema/domain/customer.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Answer, EventOf } from "../../../schema/domain/events.ts";
import type {
  Evidence,
  Handoff,
  HandoffReason,
  Priority,
  RecommendationType,
} from "../../../schema/domain/handoff-fields.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import { isAccount } from "../../../schema/domain/own-actions/account.ts";
import type { CaseFacts } from "../../../schema/stored/case-facts.ts";
import type { Matter } from "../../../schema/stored/complaint.ts";
import type { TicketJob } from "../../../schema/stored/conversation-state.ts";
import { TRAITS } from "../../actions/traits.ts";
import type { Referral } from "../../ports/shop-api.ts";
import { within } from "../../ports/waiting.ts";
import { amountOfAction } from "../../rules/stake.ts";
import { whyReview } from "../../rules/tickets/why-review.ts";
import type { ChatContext } from "../chat-context.ts";
import { isCustomersWords } from "../checks/exchange.ts";
import { isSameOrder, NO_FACTS } from "../context/case-facts.ts";
import { describeEntry, describeRequest } from "../context/describe.ts";
import { isByAssistant } from "../identity/assistant.ts";
import { isWithheld } from "../identity/visibility.ts";
import { openProposals } from "../proposals/proposals.ts";
import { orderEvidence } from "./order-evidence.ts";
import { photoEvidence } from "./photo-evidence.ts";
import { isActionKind, isPricedBy, recommend, type Stake, weighOrder } from "./recommendation.ts";
import { excerpt, writeRootCause } from "./root-cause.ts";

const RECENT_EVENTS = 60;
const QUOTED_MESSAGES = 3;

const AFTER_LAPSE =
  "The chat's verification had expired, so this may not be the customer who wrote earlier. They can read your replies.";

const BY_ASSISTANT = "An AI assistant wrote in this chat on the customer's behalf.";

const CONTROL_USED: Record<Answer["type"], string> = {
  choices: "Chose: ",
  suggestion: "Chose: ",
  items: "Picked the items: ",
  address: "Filled in the address form: ",
  form: "Filled in the form: ",
};

/** A customer who waits for a person does not also wait for a slow source. */
const SOURCE_WAIT_MS = 2000;

const FRESH_MS = 15 * 60_000;

/** Identity, figures and evidence come from the record. Only the diagnosis and the summary may be a model's. */
export async function buildReferral(chat: ChatContext, job: TicketJob): Promise<Referral> {
  const { customer, escalation, confirmed } = job;
  const facts: CaseFacts = customer ? chat.state.facts : { ...NO_FACTS, attempts: chat.state.facts.attempts };
  const hasNoOrder = escalation.withoutOrder || (confirmed?.action && isAccount(confirmed.action.order));
  const named = customer && !hasNoOrder ? (escalation.order ?? facts.focus) : null;
  const ref: OrderRef | null = hasNoOrder
    ? null
    : (confirmed?.action?.order ?? (named && { source: named.source, id: named.id, number: named.number }));
  const current = customer && ref ? (escalation.order ?? (await asItStands(chat, customer, ref))) : null;
  const order = current ?? named;
  const onOrder = facts.assessments.filter(({ action, caseId }) => {
    if (escalation.own) return caseId === escalation.own.caseId;
    return ref ? !action || isSameOrder(action.order, ref) : action && isAccount(action.order);
  });
  // A request that waits on its card is no part of a question for staff, such as one for an invoice.
  const isQuestion = !job.holdsChat && escalation.recommendation?.type === "reply" && !escalation.lines;
  const apart = isQuestion ? openProposals(chat).map(({ assessment }) => assessment.caseId) : [];
  const asked = confirmed ?? onOrder.findLast((each) => !apart.includes(each.caseId) && isPricedBy(each, escalation));

  const meant = confirmed?.action ?? (escalation.own && asked?.action);
  let stake: Stake;
  if (meant) {
    stake = { ...amountOfAction(meant), recommendedAction: recommend(meant.kind, meant) };
  } else if (order) {
    stake = await weighOrder(chat.shop, order, escalation, asked);
  } else {
    const { recommendation } = escalation;
    stake = {
      amount: null,
      recommendedAction: recommend(recommendation?.type ?? "reply", null, recommendation?.summary),
    };
  }

  const isAfterLapse = !customer && chat.state.withheld !== null;
  const said = customerMessages(chat).filter(({ seq }) => !isAfterLapse || !isWithheld(chat, seq));
  const rootCause = escalation.rootCause ?? writeRootCause({ escalation, facts, asked, orderId: ref?.number, said });
  const handoff: Handoff = {
    customerId: customer && (await customerId(chat, customer)),
    customer: customer && {
      email: customer.email,
      name: customer.name ?? order?.customerName ?? null,
      verifiedBy: customer.verifiedBy,
    },
    reason: escalation.reason,
    takeover: escalation.takeover,
    ...(!job.holdsChat && !confirmed && { aside: true }),
    chargeback: chat.state.facts.chargeback,
    whyReview: asked && escalation.reason === "needs_approval" ? whyReview(asked.decision) : undefined,
    rootCause: [rootCause, isAfterLapse && AFTER_LAPSE, isByAssistant(chat) && BY_ASSISTANT].filter(Boolean).join(" "),
    ...stake,
    orderId: ref?.number ?? null,
    order: ref,
    lineIds: (confirmed?.action?.lines ?? escalation.lines)?.map(({ id }) => id),
    evidence: [
      ...quote(said),
      ...(current ? orderEvidence(current, asked?.action?.reason) : []),
      ...gatherEvidence(facts, asked),
      ...photoEvidence(chat, stake.recommendedAction.action ?? "all"),
    ],
    attempted: facts.attempts,
    openConcerns: job.openConcerns,
    priority: priorityOf(escalation.reason, stake.recommendedAction.type, chat.state.facts.chargeback),
  };
  const { ticketId: id, again } = job;
  const { locale } = chat.state;
  return {
    id,
    conversationId: chat.store.id,
    handoff,
    locale,
    again,
    confirmed: !!confirmed,
    remedies: asked?.remedies,
    sameAs: escalation.sameAs,
  };
}

/** The order as the chat read it, or a fresh read if that is of another order or out of date. Null if that fails. */
async function asItStands(chat: ChatContext, { email }: VerifiedCustomer, ref: OrderRef): Promise<Order | null> {
  const { focus, orders } = chat.state.facts;
  const known = orders.find((order) => isSameOrder(order, ref));
  const isRecent = !known?.changed && chat.platform.now() - (known?.readAt ?? 0) < FRESH_MS;
  if (focus && isSameOrder(focus, ref) && isRecent) return focus;
  const read = await within(SOURCE_WAIT_MS, chat.orders.read(email, ref));
  return read?.ok ? read.value.order : null;
}

/** The request's photos, and the customer's last words if they have asked again. */
export function laterEvidence(chat: ChatContext, about: Matter | null, askedAgain: boolean): Evidence[] {
  return [...(askedAgain ? quote(customerMessages(chat).slice(-1)) : []), ...photoEvidence(chat, about)];
}

function quote(said: EventOf<"message">[]): Evidence[] {
  return said.slice(-QUOTED_MESSAGES).map(({ text, messageId, control }) => ({
    kind: "message",
    text: `${control ? CONTROL_USED[control] : ""}${excerpt(text)}`,
    ref: messageId,
  }));
}

function customerMessages({ store }: ChatContext): EventOf<"message">[] {
  return store.recentEvents(RECENT_EVENTS).filter(isCustomersWords);
}

export async function customerId({ state, orders }: ChatContext, customer: VerifiedCustomer): Promise<string> {
  if (customer.verifiedBy === "identity_token") return customer.id;
  if (state.facts.sourceCustomerId) return state.facts.sourceCustomerId;
  const list = await within(SOURCE_WAIT_MS, orders.list(customer));
  return list?.found.find(({ order }) => order.customerId)?.order.customerId ?? customer.id;
}

function gatherEvidence(facts: CaseFacts, asked: Assessment | undefined): Evidence[] {
  const evidence: Evidence[] = [];
  if (asked) {
    evidence.push({
      kind: "decision",
      text: `The ${describeRequest(asked)}: ${asked.decision.detail}`,
      ref: asked.caseId,
    });
  }
  for (const entry of facts.entries) evidence.push({ kind: "ledger", text: describeEntry(entry), ref: entry.id });
  return evidence;
}

function priorityOf(reason: HandoffReason, type: RecommendationType, chargeback = false): Priority {
  // These two are lost for good once the parcel leaves.
  if (isActionKind(type) && TRAITS[type].changesParcel && !TRAITS[type].goodsTravelBack) return "urgent";
  return chargeback || reason === "sensitive" || reason === "source_failure" ? "high" : "normal";
}
