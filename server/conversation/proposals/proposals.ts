import { and, eq } from "drizzle-orm";
import type { Action } from "../../../schema/domain/action.ts";
import type { ActionableAssessment, Assessment } from "../../../schema/domain/decision.ts";
import type { ProposalEnd } from "../../../schema/domain/events.ts";
import { orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { prepared } from "../../../schema/prepared.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { proposals } from "../../../schema/tables/conversation/work.ts";
import { nameRequest } from "../../actions/request-wording.ts";
import { endsAs, TRAITS } from "../../actions/traits.ts";
import { MAILED_LINK_MS } from "../../ports/mail-replies.ts";
import { PROPOSAL_LIFE_MS } from "../../ports/shop-api.ts";
import { overlap } from "../../rules/continuation.ts";
import { withEnding } from "../../rules/photos/complaints.ts";
import type { ChatContext } from "../chat-context.ts";
import { forgetAssessment, isSameOrder } from "../context/case-facts.ts";
import { describeAction } from "../context/describe.ts";
import { hasHadTooManyCards, isByAssistant } from "../identity/assistant.ts";
import { isByMail } from "../mail/state.ts";
import { conversationId } from "../store/queries.ts";
import { addInput, addJob } from "../store/queues.ts";
import { changeComplaints, noteComplaint } from "./complaints.ts";
import { offerOf, optionsOf, withPicked } from "./offers.ts";

const selectOpen = prepared((db) =>
  db
    .select()
    .from(proposals)
    .where(and(eq(proposals.conversationId, conversationId), eq(proposals.state, "open"))),
);

export type Proposal = typeof proposals.$inferSelect;

export function openProposals({ store }: ChatContext): Proposal[] {
  return selectOpen(store.db).all({ conversationId: store.id });
}

/** A mailed card outlives a lapse of verification, but only its owner's agent may know of it. */
export function cardsInReach(chat: ChatContext): Proposal[] {
  return chat.state.customer ? openProposals(chat) : [];
}

export function findProposal({ store }: ChatContext, id: string): Proposal | undefined {
  return store.db
    .select()
    .from(proposals)
    .where(and(eq(proposals.conversationId, store.id), eq(proposals.id, id)))
    .get();
}

/** Two actions that cannot both be meant. */
function compete(a: Action, b: Action): boolean {
  return isSameOrder(a.order, b.order) && overlap(a, b);
}

/** Whether it was quoted for these lines before the entry, or with null before now. */
export function isOutdatedBy(quoted: Assessment, action: Action, entryId: string | null): boolean {
  return quoted.action !== null && compete(quoted.action, action) && !(entryId && quoted.remedies?.includes(entryId));
}

export function dropOutdatedQuotes(chat: ChatContext, action: Action, entryId: string | null): void {
  const isOutdated = (quoted: Assessment): boolean => isOutdatedBy(quoted, action, entryId);
  for (const { caseId } of chat.state.facts.assessments.filter(isOutdated)) forgetAssessment(chat, caseId);
  changeComplaints(chat, (photos) => withEnding(photos, action, entryId));
  const cards = openProposals(chat).filter(({ assessment }) => isOutdated(assessment));
  for (const { id } of cards) closeProposal(chat, id, "stale");
  if (cards[0] && entryId) tellOvertaken(chat, cards[0].assessment.action, action);
}

/** A swap or a refund that came first has not dealt with a cancellation: the order would still be shipped. */
export function tellOvertaken(chat: ChatContext, asked: Action, given: Action = asked): void {
  if (TRAITS[asked.kind].claims === "order") chat.tell("proposal.impossible");
  else if (endsAs(given) === endsAs(asked)) chat.tell("request.already");
  else chat.tell("request.instead", { what: nameRequest(chat.state.locale, given) });
}

/** With `mailedTo`, the card lasts as long as its link does. */
export function propose(
  chat: ChatContext,
  assessment: ActionableAssessment,
  proposer: string | null,
  mailedTo: Proposal["mailedTo"] = isByMail(chat) || isByAssistant(chat) ? chat.state.customer : null,
): void {
  if (isByAssistant(chat) && hasHadTooManyCards(chat)) {
    chat.tell("assistant.tooMany");
    return;
  }
  const { action } = assessment;
  for (const open of openProposals(chat)) {
    if (compete(open.assessment.action, action)) closeProposal(chat, open.id, "superseded");
  }
  noteComplaint(chat, assessment, "proposed");
  const id = crypto.randomUUID();
  const expiresAt = chat.platform.now() + (mailedTo ? MAILED_LINK_MS : PROPOSAL_LIFE_MS);
  chat.store.db
    .insert(proposals)
    .values({ id, conversationId: chat.store.id, state: "open", assessment, proposer, expiresAt, mailedTo })
    .run();
  chat.store.append({
    type: "proposal",
    proposalId: id,
    orderId: orderIdOf(action.order),
    ...offerOf(assessment),
    options: optionsOf(assessment),
    expiresAt: new Date(expiresAt).toISOString(),
  });
  if (mailedTo && isByAssistant(chat))
    addJob(chat, { type: "mail_card", seq: chat.state.lastSeq, email: mailedTo.email });
}

export function closeProposal({ store }: ChatContext, proposalId: string, state: ProposalEnd, option?: string): void {
  store.db.update(proposals).set({ state }).where(eq(proposals.id, proposalId)).run();
  store.append({ type: "proposal_closed", proposalId, state, option });
}

/** As a tap on Decline would. False if a tap has come first. */
export function withdrawProposal(chat: ChatContext, proposalId: string): boolean {
  const proposal = findProposal(chat, proposalId);
  if (proposal?.state !== "open") return false;
  closeProposal(chat, proposalId, "declined");
  forgetAssessment(chat, proposal.assessment.caseId);
  return true;
}

/** A mailed card was promised for a week, and a member's reply may well be "please use the link". */
export function closeOpenProposals(chat: ChatContext, { mailedToo = false } = {}): void {
  for (const { id, mailedTo } of openProposals(chat)) if (mailedToo || !mailedTo) closeProposal(chat, id, "stale");
}

const ENDINGS: Record<ProposalEnd, string> = {
  confirmed: "has already been confirmed",
  declined: "has been declined",
  expired: "expired after 15 minutes",
  superseded: "has been replaced by a newer one",
  stale: "no longer holds",
};

/** The customer's tap, with the option that they picked. Only the first one on an open proposal does anything. */
export function answerProposal(
  chat: ChatContext,
  proposalId: string,
  answer: "confirm" | "decline",
  option?: string,
): Result<null, "not_found" | "stale" | "invalid_input"> {
  const proposal = findProposal(chat, proposalId);
  if (!proposal) return fail("not_found", "This conversation has no such proposal.");
  const wanted = answer === "confirm" ? "confirmed" : "declined";
  const picked = withPicked(proposal.assessment, answer === "confirm" ? option : undefined);
  if (!picked) return fail("invalid_input", "option: This proposal has no such option.");
  if (proposal.state === wanted) {
    const isSame = option === undefined ? !picked.isSwitched : picked === proposal.assessment;
    return isSame ? ok(null) : fail("stale", "This proposal has already been confirmed with another option.");
  }
  const { customer } = chat.state;
  const { proposer } = proposal;
  if (proposal.state !== "open" || !customer) {
    if (proposal.mailedTo && proposal.state === "expired") return fail("stale", "This proposal expired after a week.");
    return fail("stale", `This proposal ${ENDINGS[proposal.state === "open" ? "stale" : proposal.state]}.`);
  }

  if (picked.isSwitched)
    chat.store.db.update(proposals).set({ assessment: picked }).where(eq(proposals.id, proposalId)).run();
  closeProposal(chat, proposalId, wanted, answer === "confirm" ? picked.option : undefined);
  forgetAssessment(chat, proposal.assessment.caseId);
  if (answer === "confirm") addJob(chat, { type: "execute", proposalId, customer });
  else addInput(chat, { type: "proposal_declined", summary: describeAction(proposal.assessment.action), proposer });
  chat.store.update({ turnOpen: true });
  return ok(null);
}
