import type { QueueStatus } from "../../schema/api/widget.ts";
import type { ActionKind, ActionRequest } from "../../schema/domain/action.ts";
import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { Handoff } from "../../schema/domain/handoff-fields.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { Matter } from "../../schema/stored/complaint.ts";
import type { DraftEnd } from "../../schema/stored/mail-state.ts";
import type { MailReply } from "../ports/mail-replies.ts";
import type {
  Addition,
  Confirmation,
  CustomerHistory,
  MissedNews,
  NewTicket,
  Referral,
  Requester,
  TurnReport,
  TurnTerms,
} from "../ports/shop-api.ts";
import { recordTurn } from "./chats/chat-reports.ts";
import { customerHistory } from "./chats/customer-history.ts";
import type { ShopContext } from "./context.ts";
import type { CodeRequest } from "./identity/codes.ts";
import { admitCustomer } from "./identity/customers.ts";
import type { Arrival } from "./inbox/inbox.ts";
import type { AssistantsCard } from "./mail/replies.ts";
import { isDayBudgetSpent } from "./model-health/day-budget.ts";
import { mailMissed } from "./offline/missed-mail.ts";
import { noteAddress, noteContact } from "./privacy/holdings.ts";
import type { Shop } from "./shop.ts";
import { queueStatus, waitForStaff } from "./tickets/queue.ts";

/** All that a conversation may call. Every call carries plain data and is safe to repeat. */
export function conversationApi(context: ShopContext, shop: Shop, canMail: boolean) {
  const { platform } = context;
  const history = (conversationId: string, email: string | null): CustomerHistory => ({
    ...customerHistory(context, conversationId, email),
    wait: waitForStaff(context, shop.policies.current().policy, shop.presence.isStaffed(), null),
    canMail,
  });
  return {
    /**
     * `modelFor` is the chat's id when its turn would call the model, which can make it the breaker's trial.
     * `knownTitles` is the edition of the articles' titles that it holds, or empty to ask for them.
     */
    async beginTurn(
      knownPolicyVersion: number | null,
      modelFor?: string,
      chat?: { conversationId: string; email: string | null },
      knownTitles?: string,
    ): Promise<TurnTerms> {
      const current = shop.policies.current();
      const titles = typeof knownTitles === "string" ? shop.knowledge.titles() : undefined;
      return {
        policy: current.version === knownPolicyVersion ? null : current,
        dayBudgetSpent: isDayBudgetSpent(context, current.policy),
        modelFault: modelFor ? shop.breaker.admit(modelFor) : undefined,
        history: chat ? history(chat.conversationId, chat.email) : undefined,
        titles: titles?.edition === knownTitles ? undefined : titles,
      };
    },
    async endTurn(report: TurnReport): Promise<void> {
      const record = (): void => {
        shop.breaker.record(report);
        const asked = recordTurn(context, report).at(-1)?.author === "customer";
        if (asked && report.mode !== "agent") shop.tickets.customerWaits(report.conversationId);
        shop.tickets.noteContact(report.conversationId, report.contactEmail ?? null);
      };
      // The chat's note that its report arrived is a later commit, so what undoes this one has it sent again.
      platform.disk.unsynced(() => platform.transaction(record));
      shop.tickets.readers.publish({ type: "chat_changed", conversationId: report.conversationId });
    },

    /** With `forLink`, `conversationId` names no chat, only the codes of a chat's mailed link. */
    async sendCode(request: CodeRequest & { forLink?: true }) {
      const sent = await shop.codes.send(request);
      if (sent.ok && !request.forLink) noteAddress(context, request.conversationId, request.email);
      return sent;
    },
    checkCode: async (conversationId: string, code: string, ip: string) => shop.codes.check(conversationId, code, ip),
    recogniseCode: async (conversationId: string, numbers: string[], ip: string) =>
      shop.codes.recognise(conversationId, numbers, ip),
    async checkIdentityToken(token: string, conversationId?: string) {
      const identity = await shop.identityTokens.check(token);
      const email = identity.ok && (identity.value.customer ? identity.value.customer.email : identity.value.email);
      if (email && conversationId) noteAddress(context, conversationId, email);
      return identity;
    },
    /** Lets erasure find a chat by the address left in it. Call it before the chat stores that address. */
    noteContact: async (conversationId: string, email: string) => noteContact(context, conversationId, email),

    ...shop.knowledge.api(() => shop.policies.current().policy, shop.unanswered),

    /** Quotes a request, decides it under the current policy and stores the case. Claims nothing. */
    assess: (requester: Requester, order: Order, asked: ActionRequest) =>
      shop.ledger.asks.assess(requester, order, asked),
    /** As `assess`, but it stores no case. For what nobody has asked for yet. */
    preview: (requester: Requester, order: Order, asked: ActionRequest) =>
      shop.ledger.asks.preview(requester, order, asked),
    /** Adds the other remedies that may stand on an assessment's card. Without `order`, it is read if need be. */
    withChoice: (requester: Requester, assessment: Assessment, order?: Order) =>
      shop.ledger.asks.withChoice(requester, assessment, order),
    /** Turns one of this chat's open cases into one for another remedy, and decides that on a fresh read. */
    assessAs: (requester: Requester, caseId: string, kind: ActionKind) =>
      shop.ledger.asks.assessAs(requester, caseId, kind),
    /** Quotes a request for staff to judge. Decides and stores nothing. */
    quote: (order: Order, asked: ActionRequest) => shop.ledger.asks.quote(order, asked),
    books: async (order: Order) => shop.ledger.books(order),
    /** Checks a confirmed proposal again on a fresh read, then carries it out. One key makes at most one entry. */
    execute: (key: string, confirmation: Confirmation) => shop.ledger.asks.execute(key, confirmation),

    /** Gives the ticket that has it, or null when a confirmed action has had its remedy meanwhile. */
    openTicket: async (referral: Referral) => shop.referrals.refer(referral),
    /** `email` is the verified address, if any. */
    history: async (conversationId: string, email: string | null): Promise<TurnTerms["history"]> =>
      history(conversationId, email),
    noteChargeback: async (conversationId: string, email: string | null) =>
      shop.referrals.noteChargeback(conversationId, email),
    addEvidence: async (addition: Addition) => shop.referrals.add(addition),
    /** Decides again the requests with staff that a photo has joined. Gives those that no longer need them. */
    reconsider: (requester: Requester, about: Matter) => shop.referrals.reconsider(requester, about),
    queueStatus: async (ticketId: string | null, contact: QueueStatus["contact"]): Promise<QueueStatus> => ({
      ...queueStatus(context, shop.policies.current().policy, ticketId, shop.presence.isStaffed()),
      contact: canMail ? contact : null,
    }),
    mailMissed: async (news: MissedNews) => mailMissed(context, shop, news),
    mailTerms: async () => shop.mailReplies.terms(),
    mailReply: async (reply: MailReply) => shop.mailReplies.send(reply),
    /** Mails the Confirm link of a card that an assistant has asked for. */
    mailCard: async (asked: AssistantsCard) => shop.mailReplies.sendCard(asked),
    draftWaits: async (ticket: NewTicket, draftId: string) => shop.draftTickets.waits(ticket, draftId),
    draftEnded: async (end: DraftEnd) => shop.draftTickets.ended(end),
    /** Only for one who has pressed the button behind a link that was mailed to this address. */
    admitLinkHolder: async (email: string): Promise<VerifiedCustomer | null> =>
      admitCustomer(context, { verifiedBy: "mail_link", email }),
    /** The customer of an unverified ticket has verified since. */
    identifyTicket: async (ticketId: string, owner: Pick<Handoff, "customerId" | "customer">) =>
      shop.decisions.identify(ticketId, owner),
    /** The customer no longer waits for a person. */
    withdrawTicket: async (ticketId: string) => shop.referrals.withdraw(ticketId),
  };
}

/** All that a channel's routes may call. No conversation is given it. */
export function channelApi(shop: Shop) {
  return {
    secret: async () => shop.settings.secret(),
    widget: async () => shop.policies.widget(),
    timezone: async () => shop.policies.current().policy.timezone,
    assistantTerms: async () => ({
      timezone: shop.policies.current().policy.timezone,
      canLink: shop.links.base !== null,
    }),
    admitChat: async (ip: string) => shop.limits.take(["conversationsPerIp", ip]),
    receiveMail: async (arrival: Arrival) => {
      shop.replyAddress.noteArrival(arrival.mail);
      return shop.inbox.receive(arrival);
    },
    noteResendFault: async (cause: string | null) => shop.waysIn.noteResendFault(cause),
    readLink: async (link: string) => shop.links.read("chat", link),
    readConfirmLink: async (link: string) => shop.links.read("confirm", link),
    readVerifyLink: async (link: string) => shop.links.read("verify", link),
    shopName: async () => shop.post.shopName(),
  };
}

export type ChannelApi = ReturnType<typeof channelApi>;
