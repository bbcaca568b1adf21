import type { ConfirmPage } from "../../../../schema/api/mailed-links.ts";
import type { EventOf, StoredEvent } from "../../../../schema/domain/events.ts";
import { ok, type Result } from "../../../../schema/result.ts";
import { proposalOptions, receiptSheet } from "../../../actions/sheets.ts";
import type { ChatContext } from "../../../conversation/chat-context.ts";
import type { Conversation } from "../../../conversation/conversation.ts";
import { contactOf } from "../../../conversation/identity/contact.ts";
import { verify } from "../../../conversation/identity/verification.ts";
import { redraftIfOutdated } from "../../../conversation/mail/answer-again.ts";
import { goOnByMail } from "../../../conversation/mail/switching.ts";
import { withPicked } from "../../../conversation/proposals/offers.ts";
import { answerProposal, findProposal, type Proposal } from "../../../conversation/proposals/proposals.ts";
import { pendingJobs } from "../../../conversation/store/queues.ts";
import { expireWhatIsDue } from "../../../conversation/turn/timers.ts";
import type { LinkTarget } from "../../../shop/mail/links.ts";
import { say } from "../../../texts/say.ts";

type Target = LinkTarget<"confirm">;

function stateOf(chat: ChatContext, card: Proposal, later: StoredEvent[]): ConfirmPage["state"] {
  if (card.state === "superseded") return "replaced";
  if (card.state === "stale") {
    // A card that fails its last checks is closed, told of and made again in one write.
    const closing = later.findLastIndex((event) => event.type === "proposal_closed" && event.proposalId === card.id);
    const next = later.slice(closing + 1).find(({ type }) => type !== "message" && type !== "proposal_closed");
    return next?.type === "proposal" ? "replaced" : "closed";
  }
  if (card.state !== "confirmed") return card.state;
  const receipt = receiptOf(card, later);
  if (receipt) return receipt.status === "failed" ? "failed" : "confirmed";
  const isUnderWay = pendingJobs(chat).some(({ job }) => job.type === "execute" && job.proposalId === card.id);
  return isUnderWay ? "working" : "with_staff";
}

function receiptOf(card: Proposal, events: StoredEvent[]): EventOf<"receipt"> | undefined {
  return events.filter((event) => event.type === "receipt").findLast(({ proposalId }) => proposalId === card.id);
}

/** The holder of a card's link. It went to the verified address, and it answers that one card and opens nothing else. */
export class CardVisit {
  constructor(
    private readonly conversation: Conversation,
    private readonly visitorId: string,
  ) {}

  /** Changes nothing, as mail scanners open links too. */
  page(target: Target, locale: string): Promise<ConfirmPage> {
    return this.conversation.serve(async () => this.#page(target, locale));
  }

  /** Only an open card is answered. For any other, the page says what became of it. */
  answer(
    target: Target,
    locale: string,
    answer: "confirm" | "decline",
    option?: string,
  ): Promise<Result<ConfirmPage, "not_found" | "stale" | "invalid_input">> {
    const { chat, runner } = this.conversation;
    return this.conversation.serve(async () => {
      const card = this.#card(target);
      const owner = card?.state === "open" && card.mailedTo;
      const answered =
        owner &&
        runner.advanceAfter(() => {
          // Verifying takes the chat from every browser, so one whose own verification has lapsed gains nothing.
          if (!chat.state.customer && withPicked(card.assessment, option)) {
            chat.store.update({ activeAt: chat.platform.now() });
            verify(chat, this.visitorId, owner);
          }
          if (chat.state.mail) goOnByMail(chat, chat.state.mail);
          const taken = answerProposal(chat, card.id, answer, option);
          if (taken.ok && answer === "confirm") redraftIfOutdated(chat, card.assessment.action, null);
          return taken;
        });
      return answered && !answered.ok ? answered : ok(this.#page(target, locale));
    });
  }

  #card({ proposalId, email }: Target): Proposal | undefined {
    const { chat } = this.conversation;
    if (!chat.store.exists) return undefined;
    expireWhatIsDue(chat);
    const card = findProposal(chat, proposalId);
    // Once the customer has said that they lost that inbox, someone else may be reading it.
    return card?.mailedTo?.email === email && contactOf(chat).proven ? card : undefined;
  }

  #page(target: Target, locale: string): ConfirmPage {
    const { chat } = this.conversation;
    const card = this.#card(target);
    const events = card ? chat.store.eventsAfter(0) : [];
    const state = card ? stateOf(chat, card, events) : "closed";
    const shown = events.find((event) => event.type === "proposal" && event.proposalId === card?.id);
    // A mail can be forwarded, so its link shows the order for no longer than it works.
    const receipt = card && chat.platform.now() < card.expiresAt && receiptOf(card, events);
    const about = state === "open" ? (`confirm.cameBy.${target.cameBy}` as const) : (`confirm.${state}.about` as const);
    return {
      state,
      title: say(locale, `confirm.${state}`),
      paragraphs: [say(locale, about, { email: target.email })],
      options: state === "open" && shown?.type === "proposal" ? proposalOptions(shown, locale) : [],
      receipt: receipt && state === "confirmed" ? receiptSheet(receipt, locale) : null,
    };
  }
}
