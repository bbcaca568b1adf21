import { configSchema } from "../../schema/config/config.ts";
import type { HttpSourceConfig } from "../../schema/config/sources/http.ts";
import type { LedgerEntry } from "../../schema/domain/ledger.ts";
import { ok } from "../../schema/result.ts";
import type { ConversationServices } from "../../server/conversation/chat-context.ts";
import { createOrders } from "../../server/orders/orders.ts";
import type { Mail } from "../../server/ports/mailer.ts";
import type { Fetch, ModelSettings, Platform } from "../../server/ports/platform.ts";
import { connectModel } from "../../server/runtime/connect-model.ts";
import { HostedConversation } from "../../server/runtime/hosted-conversation.ts";
import { migrate } from "../../server/runtime/migrate.ts";
import { openDatabase } from "../../server/runtime/node/database.ts";
import { entryById, entryByKey, toEntry } from "../../server/shop/ledger/entries.ts";
import { Shop } from "../../server/shop/shop.ts";
import { createSources } from "../../server/sources/create-sources.ts";
import { connectActions } from "../../server/tools/own-actions/connect.ts";
import { ownActionTools } from "../../server/tools/own-actions/tool.ts";

const SHOP = "shop";
const SHOP_PAUSE_MS = 250;

/** All that outlives a process. */
export interface Outside {
  now(): number;
  source: HttpSourceConfig;
  model: ModelSettings;
  /** `caller` is a conversation's id, or "shop". */
  fetch(caller: string, url: string, init: RequestInit): Promise<Response>;
  /** The last mail to each address. */
  inbox: Map<string, string>;
  onMail?(mail: Mail): void;
  /** Added to the configuration. */
  config?: object;
  errors: string[];
  wakeUps: Map<string, number | null>;
  rewire(services: ConversationServices): Partial<ConversationServices>;
}

/** One life of a server: the real Shop and Conversations over one SQLite store. */
export class Deployment {
  readonly shop: Shop;
  readonly #database;
  readonly config;
  readonly #conversations = new Map<string, HostedConversation>();
  #dead = false;

  constructor(
    private readonly outside: Outside,
    disk?: Buffer,
  ) {
    this.#database = openDatabase(disk ?? ":memory:");
    if (!disk) migrate(this.#database, ["shop", "conversation"]);
    this.config = configSchema.parse({
      sources: [outside.source],
      limits: { codesPerIpPerHour: 1000 },
      ...outside.config,
    });
    this.shop = new Shop({
      ...this.#services(SHOP),
      config: this.config,
      secret: null,
      adminToken: null,
      mailer: async (mail) => {
        if (!this.#dead) outside.inbox.set(mail.to, mail.text);
        if (!this.#dead) outside.onMail?.(mail);
        return ok(null);
      },
      conversation: (id) => this.conversation(id),
      mailDoor: (id, address) => this.conversation(id).entrances.mail(address),
    });
  }

  conversation(id: string): HostedConversation {
    if (!this.#conversations.has(id)) {
      const own = this.#services(id);
      const model = connectModel(this.outside.model, own.platform.fetch);
      const services = { ...own, shop: this.shop.api, model, limits: this.config.limits };
      this.#conversations.set(id, new HostedConversation(id, { ...services, ...this.outside.rewire(services) }));
    }
    return this.#conversations.get(id);
  }

  /** Each chat has one browser. */
  browser(id: string) {
    return this.conversation(id).entrances.browser("sample-token");
  }

  /** The ledger's entry for the key that a write carried. */
  entryFor(key: string): LedgerEntry | undefined {
    const row = entryByKey(this.#database.db, key);
    return row && toEntry(row);
  }

  keyOf(entryId: string): string | undefined {
    return entryById(this.#database.db, entryId)?.key;
  }

  /** Fires the wake-ups that are due, and waits for the chats that are at work. False when there was nothing to do. */
  async work(): Promise<boolean> {
    const { wakeUps, now } = this.outside;
    const isDue = (owner: string, time: number | null): boolean =>
      time !== null &&
      (time <= now() + (owner === SHOP ? SHOP_PAUSE_MS : 0) || this.#conversations.get(owner)?.idle === false);
    const due = [...wakeUps].filter(([owner, time]) => isDue(owner, time)).map(([owner]) => owner);
    await Promise.all(due.map((owner) => (owner === SHOP ? this.shop.wake() : this.conversation(owner).advance())));
    return due.length > 0;
  }

  /** Returns the store as it is at this instant. Whatever is still running reaches neither that copy nor the outside. */
  kill(): Buffer {
    const disk = this.#database.db.$client.serialize();
    this.#dead = true;
    this.shop.close();
    const closing = [...this.#conversations.values()].map((conversation) => conversation.close());
    void Promise.all(closing).then(() => setImmediate(this.#database.close));
    return disk;
  }

  #services(owner: string) {
    const { outside } = this;
    const fetch: Fetch = async (url, init) =>
      this.#dead ? new Response(null, { status: 400 }) : outside.fetch(owner, String(url), init);
    const platform: Platform = {
      ...this.#database,
      now: outside.now,
      fetch,
      wakeAt: (time) => void (this.#dead || outside.wakeUps.set(owner, time)),
      log: (level, message, fields) => {
        if (level === "error" && !this.#dead) outside.errors.push(`${message} ${JSON.stringify(fields)}`);
      },
    };
    const ownActions = new Map(connectActions(this.config, fetch).map((action) => [action.id, action]));
    const tools = [ownActionTools(ownActions)];
    const outsideTools = tools.flatMap(({ names }) => names);
    return {
      platform,
      orders: createOrders(createSources(this.config.sources, fetch)),
      ownActions,
      tools,
      outsideTools,
    };
  }
}
