import type { CaseFacts } from "../../schema/case-facts.ts";
import type { TicketJob } from "../../schema/conversation-state.ts";
import type { VerifiedCustomer } from "../../schema/customer.ts";
import type { Assessment } from "../../schema/decision.ts";
import type { EventOf } from "../../schema/events.ts";
import type { Evidence, Handoff, HandoffReason, Priority, RecommendationType } from "../../schema/handoff.ts";
import type { OrderRef } from "../../schema/order.ts";
import { isSameOrder, NO_FACTS } from "./case-facts.ts";
import type { Chat } from "./chat.ts";
import { describeEntry, describeOrder, describeRequest } from "./describe.ts";
import { photoIds } from "./photos.ts";
import { recommend, type Stake, weighOrder } from "./recommendation.ts";
import { excerpt, writeRootCause } from "./root-cause.ts";

const RECENT_EVENTS = 60;
const QUOTED_MESSAGES = 3;

/** A customer who waits for a person does not also wait for a slow source. */
const CUSTOMER_ID_WAIT_MS = 2000;

/** Identity, figures and evidence come from the record. Only the diagnosis and the summary may be a model's. */
export async function buildHandoff(chat: Chat, job: TicketJob): Promise<Handoff> {
  const { customer, escalation, confirmed } = job;
  const facts: CaseFacts = customer ? chat.state.facts : { ...NO_FACTS, attempts: chat.state.facts.attempts };
  const order = customer && (escalation.order ?? facts.focus);
  const ref: OrderRef | null =
    confirmed?.action?.order ?? (order && { source: order.source, id: order.id, number: order.number });
  const asked =
    confirmed ?? facts.assessments.findLast(({ action }) => ref && (!action || isSameOrder(action.order, ref)));

  let stake: Stake;
  if (confirmed?.action) {
    stake = { amount: confirmed.action.amount, recommendedAction: recommend(confirmed.action.kind, confirmed.action) };
  } else if (order) {
    stake = await weighOrder(chat.shop, order, escalation, asked);
  } else {
    const { recommendation } = escalation;
    stake = {
      amount: null,
      recommendedAction: recommend(recommendation?.type ?? "reply", null, recommendation?.summary),
    };
  }

  const said = customerMessages(chat);
  return {
    customerId: customer && (await customerId(chat, customer)),
    customer: customer && {
      email: customer.email,
      name: customer.name ?? order?.customerName ?? null,
      verifiedBy: customer.verifiedBy,
    },
    reason: escalation.reason,
    rootCause: escalation.rootCause ?? writeRootCause({ escalation, facts, asked, orderId: ref?.number, said }),
    ...stake,
    orderId: ref?.number ?? null,
    order: ref,
    evidence: [
      ...gatherEvidence(facts, ref, asked, said),
      ...photoIds(chat).map((id): Evidence => ({ kind: "photo", text: "The customer sent a photo.", ref: id })),
    ],
    attempted: facts.attempts,
    openConcerns: job.openConcerns,
    priority: priorityOf(escalation.reason, stake.recommendedAction.type),
  };
}

function customerMessages({ store }: Chat): EventOf<"message">[] {
  const messages = store.recentEvents(RECENT_EVENTS).filter((event) => event.type === "message");
  return messages.filter(({ author }) => author === "customer");
}

export async function customerId({ state, orders }: Chat, customer: VerifiedCustomer): Promise<string> {
  if (customer.verifiedBy === "identity_token") return customer.id;
  if (state.facts.sourceCustomerId) return state.facts.sourceCustomerId;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const tooSlow = new Promise<null>((resolve) => {
    timer = setTimeout(resolve, CUSTOMER_ID_WAIT_MS, null);
  });
  const list = await Promise.race([orders.list(customer), tooSlow]).finally(() => clearTimeout(timer));
  return list?.found.find(({ order }) => order.customerId)?.order.customerId ?? customer.id;
}

function gatherEvidence(
  facts: CaseFacts,
  ref: OrderRef | null,
  asked: Assessment | undefined,
  said: EventOf<"message">[],
): Evidence[] {
  const evidence = said
    .slice(-QUOTED_MESSAGES)
    .map(({ text, messageId }): Evidence => ({ kind: "message", text: excerpt(text), ref: messageId }));
  const order = facts.orders.find((known) => ref && isSameOrder(known, ref));
  if (order) {
    evidence.push({ kind: "order", text: describeOrder(order), ref: order.number });
    for (const { text } of order.conflicts) evidence.push({ kind: "conflict", text, ref: order.number });
  }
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

function priorityOf(reason: HandoffReason, type: RecommendationType): Priority {
  // These two are lost for good once the parcel leaves.
  if (type === "cancel" || type === "change_address") return "urgent";
  return reason === "sensitive" || reason === "source_failure" ? "high" : "normal";
}
