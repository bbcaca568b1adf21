import type { Config } from "../../schema/config/config.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import { Outbox } from "../outbox/outbox.ts";
import type { ConversationApi } from "../ports/conversation-api.ts";
import type { Labels } from "../ports/labels.ts";
import type { MailDoor } from "../ports/mail-door.ts";
import type { Mailer } from "../ports/mailer.ts";
import type { Orders } from "../ports/orders.ts";
import { NO_OWN_ACTIONS, type OwnActions } from "../ports/own-action.ts";
import type { Platform } from "../ports/platform.ts";
import type { PublicFetch } from "../ports/public-fetch.ts";
import type { ShopApi } from "../ports/shop-api.ts";
import { conversationApi } from "./api.ts";
import { Knowledge } from "./articles/answers/knowledge.ts";
import { Articles } from "./articles/articles.ts";
import { FileImport } from "./articles/files/import.ts";
import { ArticleLibrary } from "./articles/library.ts";
import { Sites } from "./articles/sites/sites.ts";
import { Unanswered } from "./articles/unanswered.ts";
import { Audit } from "./audit/audit.ts";
import { ChatIndex } from "./chats/chat-index.ts";
import { ChatOrders } from "./chats/chat-orders.ts";
import type { ShopContext } from "./context.ts";
import { Deliveries } from "./deliveries/deliveries.ts";
import { Flags } from "./flags/flags.ts";
import { Codes } from "./identity/codes.ts";
import { IdentityTokens } from "./identity/identity-tokens.ts";
import { MailDelivery } from "./inbox/delivery.ts";
import { Inbox } from "./inbox/inbox.ts";
import { KeptMail } from "./inbox/kept-mail.ts";
import { MailTickets } from "./inbox/mail-tickets.ts";
import { Threads } from "./inbox/threads.ts";
import { Ledger } from "./ledger/ledger.ts";
import { Limits } from "./limits.ts";
import { TicketAlerts } from "./mail/alerts.ts";
import { DraftTickets } from "./mail/draft-tickets.ts";
import { Links } from "./mail/links.ts";
import { Post } from "./mail/post.ts";
import { MailReplies } from "./mail/replies.ts";
import { nameInPolicy } from "./mail/shop-name.ts";
import { Breaker } from "./model-health/breaker.ts";
import { Presence } from "./offline/presence.ts";
import { Pause } from "./pause/pause.ts";
import { Policies } from "./policy/policies.ts";
import { earlierContacts } from "./privacy/earlier-contacts.ts";
import { Eraser } from "./privacy/eraser.ts";
import { PlaygroundExpiry } from "./privacy/playground-expiry.ts";
import { Privacy } from "./privacy/privacy.ts";
import { Retention } from "./privacy/retention.ts";
import { earlierEndings } from "./reports/earlier-endings.ts";
import { Reports } from "./reports/reports.ts";
import { RequestNews } from "./requests/news.ts";
import { Progress } from "./requests/progress.ts";
import { Referrals } from "./requests/referrals.ts";
import { Sandboxes } from "./sandbox/sandboxes.ts";
import { SavedReplies } from "./saved-replies/saved-replies.ts";
import { Settings } from "./settings.ts";
import { ApiTokens } from "./staff/api-tokens.ts";
import { createLinkMail } from "./staff/link-mail.ts";
import { Staff } from "./staff/staff.ts";
import { Team } from "./staff/team.ts";
import { CaseFiles } from "./tickets/case-files.ts";
import { Decisions } from "./tickets/decisions.ts";
import { StaffQueue } from "./tickets/staff-queue.ts";
import { TicketWork } from "./tickets/ticket-work.ts";
import { Tickets } from "./tickets/tickets.ts";
import { Timetable } from "./timetable.ts";
import { ReplyAddress } from "./ways-in/reply-address.ts";
import { WaysIn } from "./ways-in/ways-in.ts";

export interface ShopOptions {
  platform: Platform;
  config: Config;
  /** Null: one is generated and stored. */
  secret: string | null;
  adminToken: string | null;
  orders: Orders;
  ownActions?: OwnActions;
  mailer: Mailer | null;
  /** Without it, no return label is bought. */
  labels?: Labels;
  /** Without it, no public site can be read. */
  publicFetch?: PublicFetch;
  firstPolicy?: () => Policy;
  /** The names that a policy may use beside the built-in tools'. */
  outsideTools?: string[];
  conversation(id: string): ConversationApi;
  /** Without it, mail that comes in waits. */
  mailDoor?: MailDoor;
}

/** A class's fields are set before its own constructor runs, so the Shop's read their options from here. */
class Configured {
  constructor(protected readonly options: ShopOptions) {}
}

/** Everything that all chats share, each module after those that it needs. The store must be migrated first. */
export class Shop extends Configured {
  readonly timetable = new Timetable(this.options.platform);
  readonly ownActions = this.options.ownActions ?? NO_OWN_ACTIONS;
  readonly #context: ShopContext = {
    platform: this.options.platform,
    config: this.options.config,
    orders: this.options.orders,
    ownActions: this.ownActions,
    rearm: () => this.timetable.rearm(),
  };
  readonly settings = new Settings(this.#context, this.options.secret);
  readonly #secret = this.settings.secret();
  readonly #canMail = this.options.mailer !== null;
  readonly audit = new Audit(this.#context);
  readonly pause = new Pause(this.#context, this.audit);
  readonly replyAddress: ReplyAddress = new ReplyAddress(this.#context, this);
  readonly threads = new Threads(this.#context, this.#secret, this.replyAddress);
  readonly outbox: Outbox = new Outbox(this.#context, {
    secret: this.#secret,
    mailer: this.options.mailer,
    conversation: this.options.conversation,
    deliverMail: (mailId) => this.#mailDelivery.deliver(mailId),
    isPaused: () => this.pause.isOn(),
    senderName: () => nameInPolicy(this.policies.current().policy),
    alertStaff: (announcement) => this.alerts.announce(announcement),
  });
  readonly labels = this.options.labels ?? null;
  readonly deliveries = new Deliveries(this.#context, this.outbox, this.audit);
  readonly limits = new Limits(this.#context);
  readonly policies = new Policies(this.#context, this.audit, this.options.outsideTools, this.options.firstPolicy);
  readonly breaker = new Breaker(this.#context, this.policies);
  readonly reports = new Reports(this.#context, this.policies);

  readonly chats = new ChatIndex(this.#context);
  readonly chatOrders = new ChatOrders(this.#context, this.audit);
  readonly identityTokens = new IdentityTokens(this.#context);
  readonly codes: Codes = new Codes(this.#context, {
    secret: this.#secret,
    canMail: this.#canMail,
    limits: this.limits,
    outbox: this.outbox,
    shopName: () => this.post.shopName(),
  });
  readonly presence = new Presence(this.#context);
  readonly links = new Links(this.options.config, this.#secret);
  readonly post: Post = new Post(this.#context, this);
  readonly mailReplies: MailReplies = new MailReplies(this.#context, this);
  readonly alerts = new TicketAlerts(this.#context, this.outbox, this.post);
  readonly articleStore = new Articles(this.#context);
  readonly articles = new ArticleLibrary(this.#context, this.articleStore, this.audit);
  readonly articleImport = new FileImport(this.#context, this.articles);
  readonly sites = new Sites(this.#context, this.articles, this.audit, this.options.publicFetch);
  readonly knowledge = new Knowledge(this.#context, this.articleStore);
  readonly unanswered = new Unanswered(this.#context, this.articleStore, this.audit);

  // One that is given `this` takes the modules that its parameter's type names.
  readonly tickets = new Tickets(this.#context, this.outbox, this.audit);
  readonly queue = new StaffQueue(this.#context, this.tickets, this.policies);
  readonly news = new RequestNews(this.#context, this.outbox, this.post);
  readonly draftTickets = new DraftTickets(this.#context, this.tickets);
  readonly progress: Progress = new Progress(this.#context, this);
  readonly ledger: Ledger = new Ledger(this.#context, this);
  readonly returns = this.ledger.returns;
  readonly referrals: Referrals = new Referrals(this.#context, this);
  readonly ticketWork: TicketWork = new TicketWork(this.#context, this);
  readonly decisions: Decisions = new Decisions(this.#context, this);
  readonly caseFiles: CaseFiles = new CaseFiles(this.#context, this);
  readonly mailTickets: MailTickets = new MailTickets(this.#context, this);
  readonly waysIn = new WaysIn(this.#context);
  readonly inbox: Inbox = new Inbox(this.#context, this);
  readonly keptMail: KeptMail = new KeptMail(this.#context, this);
  readonly #mailDelivery: MailDelivery = new MailDelivery(this.#context, this, this.options.mailDoor);
  readonly flags = new Flags(this.#context, this.audit);
  readonly savedReplies = new SavedReplies(this.#context, this.audit);

  readonly #linkMail = createLinkMail(this.#context, this.outbox, this.#canMail);
  readonly staff = new Staff(this.#context, { limits: this.limits, audit: this.audit, mail: this.#linkMail });
  readonly team = new Team(this.#context, this.audit, this.#linkMail, (deactivator) => {
    this.ticketWork.requeueAbandoned(deactivator);
    // A stream is authorised only as it opens, so all end, and those who still may reconnect.
    this.tickets.readers.endAllBut([]);
  });
  readonly apiTokens = new ApiTokens(this.#context, this.audit, this.options.adminToken);

  readonly #eraser = new Eraser(this.#context, {
    outbox: this.outbox,
    unanswered: this.unanswered,
    conversation: this.options.conversation,
  });
  readonly #earlierContacts = earlierContacts(this.#context, this.options.conversation);
  readonly privacy = new Privacy(this.#context, this.#eraser, this.audit, this.#earlierContacts);

  readonly api: ShopApi = conversationApi(this.#context, this, this.#canMail);
  readonly sandboxes = new Sandboxes(this.#context, {
    audit: this.audit,
    policies: this.policies,
    real: {
      beginTurn: this.api.beginTurn,
      queueStatus: this.api.queueStatus,
      knowledge: (policy) => this.knowledge.api(() => policy),
    },
  });

  constructor(options: ShopOptions) {
    super(options);
    const expiry = [new Retention(this.#context, this.#eraser), new PlaygroundExpiry(this.#context, this.#eraser)];
    this.timetable.push(...expiry, this.#earlierContacts, earlierEndings(this.#context, options.conversation));
    this.timetable.push(this.outbox, this.deliveries, this.ledger.settlement, this.codes, this.limits, this.sites);
    this.timetable.push(this.keptMail, this.replyAddress, this.ledger.trips);
    // An earlier release left a deactivated member's tickets with them.
    this.ticketWork.requeueAbandoned(null);
    this.timetable.push(this.articleStore.backlog);
    this.timetable.rearm();
  }

  wake(): Promise<void> {
    return this.timetable.wake();
  }

  health(): { writable: boolean; stalled: boolean } {
    return { writable: this.options.platform.disk.isWritable(), stalled: this.timetable.stalled };
  }

  /** Call before closing the store. Unfinished deliveries resume after the next start. */
  close(): void {
    this.timetable.close();
    this.articleStore.backlog.close();
    this.tickets.readers.endAllBut([]);
    this.outbox.close();
    this.sites.close();
  }
}
