import type { Config } from "../../schema/config.ts";
import { fail, ok } from "../../schema/result.ts";
import type { ConversationApi, ShopUpdate } from "../ports/conversation-api.ts";
import type { Mail, Mailer } from "../ports/mailer.ts";
import type { Channel } from "./channel.ts";
import { DeliveryQueue, type QueueHost } from "./delivery-queue.ts";
import { seal, unseal } from "./seal.ts";
import { webhookChannel } from "./webhook.ts";

const WEBHOOK_LIFETIME = 3 * 24 * 3_600_000;

interface Destinations {
  secret: string;
  mailer: Mailer | null;
  conversation(id: string): Pick<ConversationApi, "receive">;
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

function mailChannel({ secret, mailer }: Destinations): Channel {
  return {
    longestWait: 60_000,
    async send({ id, target, payload }) {
      const content = unseal(secret, payload);
      if (content === null) return fail("rejected", "The signing secret has changed since this mail was written");
      if (!mailer) return fail("unavailable", "Mail is not configured");
      return mailer({ ...JSON.parse(content), key: id, to: target });
    },
  };
}

/** All that leaves the Shop. Each `enqueue…` stores a row in the caller's transaction and does not wait. */
export class Outbox extends DeliveryQueue {
  readonly #host: QueueHost & { config: Config };
  readonly #secret: string;

  constructor(host: QueueHost & { config: Config }, destinations: Destinations) {
    super(host, {
      conversation: conversationChannel(destinations),
      mail: mailChannel(destinations),
      webhook: webhookChannel(host.config.webhooks, host.platform),
    });
    this.#host = host;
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

  enqueueWebhook(type: "ticket.created", data: object): void {
    const now = this.#host.platform.now();
    const payload = JSON.stringify({ type, timestamp: new Date(now).toISOString(), data });
    for (const { url } of this.#host.config.webhooks) {
      this.add({ channel: "webhook", target: url, payload, expiresAt: now + WEBHOOK_LIFETIME });
    }
  }
}
