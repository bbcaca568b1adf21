import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Config } from "../../schema/config/config.ts";
import type { Ticket } from "../../schema/domain/ticket.ts";
import { ok } from "../../schema/result.ts";
import { deliveryLog } from "../../schema/tables/shop/deliveries.ts";
import type { ConversationApi, ShopUpdate } from "../ports/conversation-api.ts";
import type { Mail, Mailer } from "../ports/mailer.ts";
import { pause, within } from "../ports/waiting.ts";
import { DeliveryQueue, type QueueHost } from "./delivery-queue.ts";
import { MailOutlet } from "./mail-outlet.ts";
import { type Outlet, SEND_TIMEOUT } from "./outlet.ts";
import { type Announcement, type OutsideQueue, ticketUrl } from "./outside-queue.ts";
import { outsideOutlet, outsideQueues } from "./outside-queues.ts";
import { seal } from "./seal.ts";

/** How long news is worth sending. */
const NEWS_LIFETIME = 3 * 24 * 3_600_000;

/** For a mail that someone waits for: the pause before each attempt, and how long they wait for all of them. */
const PROMPT_PAUSES = [0, 300, 1000];
const PROMPT_DEADLINE = SEND_TIMEOUT + 2000;
/** The account is refused, which no quick retry changes. */
const ACCOUNT_REFUSALS = [401, 403];

type Logged = Pick<typeof deliveryLog.$inferSelect, "id" | "channel" | "target" | "payload">;

interface Destinations {
  secret: string;
  mailer: Mailer | null;
  conversation(id: string): Pick<ConversationApi, "receive">;
  deliverMail(mailId: string): Promise<void>;
  isPaused(): boolean;
  senderName?(): string | null;
  /** Hears of each new ticket, with its address in the console. */
  alertStaff?(announcement: Announcement): void;
}

/** RFC 3834's header and Exchange's, which keep auto-responders quiet. Mail that staff wrote has neither. */
export function marksOf(byStaff: boolean, isReply: boolean): Record<string, string> {
  const automatic = {
    "Auto-Submitted": isReply ? "auto-replied" : "auto-generated",
    "X-Auto-Response-Suppress": "All",
  };
  return { "X-Handrail-Mail": "1", ...(!byStaff && automatic) };
}

/** A mail waits in the same line as the updates, so that its conversation hears of all in order. */
type ForConversation = ShopUpdate | { type: "inbound_mail"; mailId: string };

function conversationOutlet({ conversation, deliverMail }: Destinations): Outlet {
  return {
    longestWait: 60_000,
    async send({ id, target, payload }) {
      const news: ForConversation = JSON.parse(payload);
      await (news.type === "inbound_mail" ? deliverMail(news.mailId) : conversation(target).receive(id, news));
      return ok(null);
    },
  };
}

/** All that leaves the Shop. Each `enqueue…` stores a row in the caller's transaction and does not wait. */
export class Outbox extends DeliveryQueue {
  readonly #host: QueueHost & { config: Config };
  readonly #secret: string;
  readonly #mail: MailOutlet;
  readonly #destinations: Destinations;
  readonly #queues: Map<string, OutsideQueue>;

  constructor(host: QueueHost & { config: Config }, destinations: Destinations) {
    const queues = outsideQueues(host.config, host.platform);
    const outside = outsideOutlet(queues, host.platform);
    const mail = new MailOutlet({ ...destinations, platform: host.platform, config: host.config.mail });
    super(
      host,
      {
        conversation: conversationOutlet(destinations),
        mail,
        webhook: outside,
        slack: outside,
        zendesk: outside,
      },
      destinations.isPaused,
    );
    this.#host = host;
    this.#queues = queues;
    this.#mail = mail;
    this.#destinations = destinations;
    this.#secret = destinations.secret;
  }

  /** Tried until the Conversation takes it. */
  enqueueUpdate(conversationId: string, update: ForConversation): void {
    this.add({ channel: "conversation", target: conversationId, payload: JSON.stringify(update), expiresAt: null });
  }

  /** Returns an id for `remove`. */
  enqueueMail(
    { to, byStaff = false, headers = {}, ...mail }: Omit<Mail, "key"> & { byStaff?: boolean },
    expiresAt = this.#host.platform.now() + NEWS_LIFETIME,
  ): string {
    const marked = Object.entries({ ...marksOf(byStaff, "In-Reply-To" in headers), ...headers });
    const content = {
      ...mail,
      fromName: this.#destinations.senderName?.() ?? undefined,
      headers: Object.fromEntries(marked.map(([name, value]) => [name, value.replace(/\p{Cc}+/gu, " ")])),
    };
    return this.add({ channel: "mail", target: to, payload: seal(this.#secret, JSON.stringify(content)), expiresAt });
  }

  /**
   * For a mail that was just enqueued and that someone waits for. True once the mail service has taken it. Otherwise
   * the mail is taken back, so that it does not arrive after they have been told that it will not. While a restored
   * store is paused nothing is refused, and the mail waits with the rest.
   */
  async sendPromptly(id: string, to: string): Promise<boolean> {
    if (this.#destinations.isPaused()) return true;
    const { watched } = this.#mail;
    const attempts = async (): Promise<void> => {
      for (const ms of PROMPT_PAUSES) {
        if (ms > 0) await pause(ms);
        if (!watched.has(id)) return;
        await this.flush({ channel: "mail", target: to });
        if (this.#mail.attemptsAt(id) === undefined || ACCOUNT_REFUSALS.includes(watched.get(id)?.status ?? 0)) return;
      }
    };
    watched.set(id, null);
    try {
      await within(PROMPT_DEADLINE, attempts());
      const isTaken = watched.get(id)?.ok === true;
      if (!isTaken) this.remove(id);
      return isTaken;
    } finally {
      watched.delete(id);
    }
  }

  /** Only a mail that failed has a row in the log, so ask soon after it was sent. */
  stateOfMail(id: string): "pending" | "sent" | "failed" {
    if (this.#mail.attemptsAt(id) !== undefined) return "pending";
    const logged = this.#host.platform.db.select().from(deliveryLog).where(eq(deliveryLog.id, id)).get();
    return logged && logged.status !== "delivered" ? "failed" : "sent";
  }

  override remove(id: string): void {
    this.#host.platform.transaction(() => {
      this.#mail.giveUp(id);
      super.remove(id);
    });
  }

  /** Tells every outside queue of a new ticket, and starts its row in the delivery log. */
  enqueueTicket(ticket: Ticket, { only, isBack }: { only?: OutsideQueue["channel"]; isBack?: boolean } = {}): void {
    const { db, now } = this.#host.platform;
    const announcement = { ticket, url: ticketUrl(this.#host.config, ticket), isBack };
    this.#destinations.alertStaff?.(announcement);
    for (const [target, { channel, address, write }] of this.#queues) {
      if (only && channel !== only) continue;
      const logged = { id: randomUUID(), channel, target, payload: write(announcement) };
      const about = { ticketId: ticket.id, ticketNumber: ticket.number, host: new URL(address).host };
      db.insert(deliveryLog)
        .values({ ...logged, ...about, status: "pending", createdAt: now(), updatedAt: now() })
        .run();
      this.enqueueLogged(logged);
    }
  }

  enqueueLogged({ id, channel, target, payload }: Logged): void {
    this.add({ channel, target, payload, expiresAt: this.#host.platform.now() + NEWS_LIFETIME }, id);
  }

  /** Where a redelivery goes. If its address is gone, the only queue of its kind is taken to be the corrected one. */
  currentTarget({ channel, target }: Logged): { target: string; host: string } | null {
    const ofKind = [...this.#queues].filter(([, queue]) => queue.channel === channel);
    const found = ofKind.length === 1 ? ofKind[0] : ofKind.find(([key]) => key === target);
    return found ? { target: found[0], host: new URL(found[1].address).host } : null;
  }
}
