import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { HandoffReason } from "../../schema/domain/handoff-fields.ts";
import type { Job } from "../../schema/stored/conversation-state.ts";
import { isMoneyBack } from "../actions/choices.ts";
import { OUT_OF_STOCK } from "../actions/replace/stock.ts";
import { endsAs } from "../actions/traits.ts";
import type { Execution } from "../ports/shop-api.ts";
import { hasPhotoFor } from "../rules/photos/complaints.ts";
import type { ChatContext } from "./chat-context.ts";
import { noteAssessment, noteEntry } from "./context/case-facts.ts";
import { describeAction } from "./context/describe.ts";
import { announceTicket } from "./handoff/announce.ts";
import { buildReferral, customerId, laterEvidence } from "./handoff/handoff.ts";
import { plainEscalation } from "./handoff/modes.ts";
import { runMailJob } from "./mail/jobs.ts";
import { mailIfMissed, mailMissed } from "./missed.ts";
import { noteComplaint, photosOf } from "./proposals/complaints.ts";
import { cardAfter } from "./proposals/next-card.ts";
import { closeProposal, findProposal, type Proposal, propose, tellOvertaken } from "./proposals/proposals.ts";
import { addInput, addJob } from "./store/queues.ts";
import { buildReport } from "./turn/report.ts";

/** Makes the job's call to the Shop, and returns what to store in the transaction that removes the job. */
export async function callShop(chat: ChatContext, job: Job): Promise<(() => void) | null> {
  const conversationId = chat.store.id;
  switch (job.type) {
    case "open_ticket": {
      const ticketId = await chat.shop.openTicket(await buildReferral(chat, job));
      // The rest of the turn must know of the ticket.
      if (chat.terms && chat.state.turn) {
        chat.terms.history = await chat.shop.history(conversationId, chat.state.customer?.email ?? null);
      }
      return () => announceTicket(chat, job, ticketId);
    }
    case "note_chargeback":
      await chat.shop.noteChargeback(conversationId, chat.state.customer?.email ?? null);
      return null;
    case "add_evidence":
      return addEvidence(chat, job);
    case "mail_missed":
      await mailMissed(chat, job);
      return null;
    case "mail_card": {
      const [card] = chat.store.eventsAfter(job.seq - 1);
      const { locale } = chat.state;
      if (card?.type === "proposal") await chat.shop.mailCard({ conversationId, email: job.email, locale, card });
      return null;
    }
    case "mail_reply":
    case "draft_ticket":
    case "draft_ended":
      return runMailJob(chat, job);
    case "identify_ticket": {
      const { email, name, verifiedBy } = job.customer;
      const owner = { customerId: await customerId(chat, job.customer), customer: { email, name, verifiedBy } };
      await chat.shop.identifyTicket(job.ticketId, owner);
      return null;
    }
    case "withdraw_ticket":
      await chat.shop.withdrawTicket(job.ticketId);
      return null;
    case "execute": {
      const { proposalId, customer } = job;
      const proposal = findProposal(chat, proposalId);
      if (!proposal) throw new Error(`Proposal ${proposalId} is missing`);
      const { caseId, action, remedies, option } = proposal.assessment;
      const confirmation = {
        customer,
        conversationId,
        locale: chat.state.locale,
        hasPhoto: hasPhotoFor(photosOf(chat), action, null),
        proposalId,
        caseId,
        action,
        remedies,
        option,
      };
      const execution = await chat.shop.execute(proposalId, confirmation);
      const next = await cardAfter(chat, confirmation, proposal.assessment, execution);
      return () => reportExecution(chat, proposal, customer, execution, next);
    }
    case "report": {
      const report = buildReport(chat, job);
      await chat.shop.endTurn(report);
      return () => chat.store.update({ reportedSeq: report.lastSeq });
    }
  }
}

/** A photo can be all that a request lacked, so one that waits for staff is decided again. */
async function addEvidence(chat: ChatContext, job: Extract<Job, { type: "add_evidence" }>): Promise<() => void> {
  const { shop, store } = chat;
  const { customer, ownerEmail: email, locale } = chat.state;
  const owner = chat.state.complaints.find(({ photoIds }) => job.photoId && photoIds.includes(job.photoId));
  const about = job.about ?? owner?.matter ?? null;
  const evidence = laterEvidence(chat, about, job.about !== null);
  await shop.addEvidence({ conversationId: store.id, email, about, evidence });
  const requester = customer && { customer, conversationId: store.id, locale, hasPhoto: true };
  // Each further photo would make the same card again.
  const isNews = owner?.stage === "with_staff" && owner.photoIds[0] === job.photoId && chat.state.mode === "agent";
  const freed = requester && about && isNews ? await shop.reconsider(requester, about) : [];
  const cards = requester ? await Promise.all(freed.map((each) => shop.withChoice(requester, each))) : [];
  return () => {
    if (!chat.state.customer || chat.state.mode !== "agent") return;
    for (const { action, ...assessment } of cards.flatMap((card) => (card.ok ? card.value : []))) {
      if (!action) continue;
      chat.tell("request.reconsidered");
      propose(chat, { ...assessment, action }, null);
      addInput(chat, { type: "proposal_renewed", summary: describeAction(action) });
    }
  };
}

function reportExecution(
  chat: ChatContext,
  proposal: Proposal,
  customer: VerifiedCustomer,
  execution: Execution,
  next: Assessment | null,
): void {
  const { proposer } = proposal;
  const summary = describeAction(proposal.assessment.action);
  const [asked] = proposal.assessment.isSwitched ? (proposal.assessment.alternatives ?? []) : [];
  const insteadOf = asked && describeAction(asked.action);
  const passToStaff = (reason: HandoffReason, confirmed: Assessment): void => {
    const escalation = plainEscalation(reason);
    noteComplaint(chat, confirmed, "with_staff");
    addJob(chat, {
      type: "open_ticket",
      ticketId: proposal.id,
      holdsChat: false,
      customer,
      escalation,
      confirmed,
      openConcerns: [],
    });
    addInput(chat, { type: "proposal_in_review", summary, insteadOf, proposer });
  };

  if (execution.type === "entered") {
    // A photo that came early has now served.
    noteComplaint(chat, proposal.assessment, "proposed");
    mailIfMissed(chat, () => noteEntry(chat, execution.entry, execution.code));
    addInput(chat, { type: "proposal_executed", summary, insteadOf, proposer, status: execution.entry.status });
  } else if (execution.type === "needs_review") {
    passToStaff("needs_approval", execution.assessment);
  } else if (execution.type === "refused" && execution.code === "source_unavailable") {
    chat.tell("proposal.unreachable");
    passToStaff("source_failure", { ...proposal.assessment, alternatives: undefined });
  } else if (execution.type === "overtaken") {
    closeProposal(chat, proposal.id, "stale");
    tellOvertaken(chat, proposal.assessment.action);
    addInput(chat, { type: "proposal_stale", summary, proposer, requoted: false });
  } else {
    closeProposal(chat, proposal.id, "stale");
    const isSoldOut = execution.type === "refused" && execution.reason === OUT_OF_STOCK;
    const requoted = explainChange(chat, next, proposal, isSoldOut);
    addInput(chat, { type: "proposal_stale", summary, proposer, requoted });
  }
}

/** Tells the customer why nothing was done. Returns whether they have a new proposal to confirm. */
function explainChange(
  chat: ChatContext,
  now: Assessment | null,
  { assessment, proposer }: Proposal,
  isSoldOut: boolean,
): boolean {
  const about = assessment.action.own ? "own" : "proposal";
  if (now) noteAssessment(chat, { ...now, alternatives: undefined });
  if (now?.decision.outcome === "deny") {
    chat.tell("proposal.denied", { explanation: now.decision.explanation });
    return false;
  }
  if (!now?.action || !chat.state.customer || chat.state.mode === "staff") {
    chat.tell(isSoldOut ? "proposal.outOfStock" : `${about}.impossible`);
    return false;
  }
  const isOther =
    assessment.option !== undefined &&
    endsAs(now.action) !== endsAs(assessment.action) &&
    !isMoneyBack(assessment.option);
  if (isSoldOut) chat.tell("proposal.outOfStock");
  else chat.tell(isOther ? "choice.gone" : `${about}.requoted`);
  propose(chat, { ...now, action: now.action }, proposer);
  return true;
}
