import { randomUUID } from "node:crypto";
import type { Config } from "../../schema/config.ts";
import { consoleBase } from "../../schema/console-address.ts";
import { ok } from "../../schema/result.ts";
import { deliveryLog } from "../../schema/tables/shop/delivery-log.ts";
import type { Ticket } from "../../schema/ticket.ts";
import type { ConversationApi, ShopUpdate } from "../ports/conversation-api.ts";
import type { Mail, Mailer } from "../ports/mailer.ts";
import type { Channel } from "./channel.ts";
import { DeliveryQueue, type QueueHost } from "./delivery-queue.ts";
import { MailChannel } from "./mail-channel.ts";
import type { OutsideQueue } from "./outside-queue.ts";
import { outsideChannel, outsideQueues } from "./outside-queues.ts";
import { seal } from "./seal.ts";

const ANNOUNCEMENT_LIFETIME = 3 * 24 * 3_600_000;

type Logged = Pick<typeof deliveryLog.$inferSelect, "id" | "channel" | "target" | "payload">;

interface Destinations {
  secret: string;
  mailer: Mailer | null;
  conversation(id: string): Pick<ConversationApi, "receive">;
  isPaused(): boolean;
}

function conversationChannel({ conversation }: Destinations): Channel {
  return {
    longestWait: 60_000,
    async send({ id, target, payload }) {
      await conversation(target).receive(id, JSON.parse(payload));
      return ok(null);
    },
  };
}

/** All that leaves the Shop. Each `enqueue…` stores a row in the caller's transaction and does not wait. */
export class Outbox extends DeliveryQueue {
  readonly #host: QueueHost & { config: Config };
  readonly #secret: string;
  readonly #mail: MailChannel;
  readonly #queues: Map<string, OutsideQueue>;

  constructor(host: QueueHost & { config: Config }, destinations: Destinations) {
    const queues = outsideQueues(host.config, host.platform);
    const outside = outsideChannel(queues, host.platform);
    const mail = new MailChannel({ ...destinations, platform: host.platform, config: host.config.mail });
    super(
      host,
      {
        conversation: conversationChannel(destinations),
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
    this.#secret = destinations.secret;
  }

  /** Tried until the Conversation takes it. */
  enqueueUpdate(conversationId: string, update: ShopUpdate): void {
    this.add({ channel: "conversation", target: conversationId, payload: JSON.stringify(update), expiresAt: null });
  }

  /** Returns an id for `remove`. */
  enqueueMail({ to, ...content }: Omit<Mail, "key">, expiresAt: number): string {
    return this.add({ channel: "mail", target: to, payload: seal(this.#secret, JSON.stringify(content)), expiresAt });
  }

  override remove(id: string): void {
    this.#host.platform.transaction(() => {
      this.#mail.giveUp(id);
      super.remove(id);
    });
  }

  /** Tells every outside queue of a new ticket, and starts its row in the delivery log. */
  enqueueTicket(ticket: Ticket): void {
    const { db, now } = this.#host.platform;
    const base = consoleBase(this.#host.config);
    const url = base ? `${base}/console/tickets/${encodeURIComponent(ticket.id)}` : null;
    for (const [target, { channel, address, write }] of this.#queues) {
      const logged = { id: randomUUID(), channel, target, payload: write({ ticket, url }) };
      const about = { ticketId: ticket.id, ticketNumber: ticket.number, host: new URL(address).host };
      db.insert(deliveryLog)
        .values({ ...logged, ...about, status: "pending", createdAt: now(), updatedAt: now() })
        .run();
      this.enqueueLogged(logged);
    }
  }

  enqueueLogged({ id, channel, target, payload }: Logged): void {
    this.add({ channel, target, payload, expiresAt: this.#host.platform.now() + ANNOUNCEMENT_LIFETIME }, id);
  }

  /** Where a redelivery goes. If its address is gone, the only queue of its kind is taken to be the corrected one. */
  currentTarget({ channel, target }: Logged): { target: string; host: string } | null {
    const ofKind = [...this.#queues].filter(([, queue]) => queue.channel === channel);
    const found = ofKind.length === 1 ? ofKind[0] : ofKind.find(([key]) => key === target);
    return found ? { target: found[0], host: new URL(found[1].address).host } : null;
  }
}
