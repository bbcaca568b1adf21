import type { Config } from "../../schema/config/config.ts";
import type { LiveEvent, StoredEvent } from "../../schema/domain/events.ts";
import type { PolicyVersion } from "../../schema/domain/policy.ts";
import { defaultHooks } from "../hooks/default-hooks.ts";
import type { Hooks } from "../hooks/hook.ts";
import type { Model } from "../model/model.ts";
import type { Orders } from "../ports/orders.ts";
import { NO_OWN_ACTIONS, type OwnActions } from "../ports/own-action.ts";
import type { Log, Platform } from "../ports/platform.ts";
import type { ShopApi, TurnTerms } from "../ports/shop-api.ts";
import { say, type TextKey } from "../texts/say.ts";
import type { ToolProvider } from "../tools/outside.ts";
import type { Channel } from "./channel.ts";
import { asShown } from "./identity/visibility.ts";
import { isByMail, settledSeq } from "./mail/state.ts";
import { ConversationStore } from "./store/store.ts";
import { SyncBarrier } from "./store/sync-barrier.ts";

export interface ConversationServices {
  platform: Platform;
  shop: ShopApi;
  orders: Orders;
  /** For guided mode. A model reaches them through `tools`. */
  ownActions?: OwnActions;
  /** Null means guided mode. */
  model: Model | null;
  limits: Config["limits"];
  /** In place of `defaultHooks`, for a model's tool calls and guided mode's alike. */
  hooks?: Hooks;
  /** Beside the built-in tools, for the specialists that name them. */
  tools?: readonly ToolProvider[];
}

/** What the parts of one conversation share. Nothing here but the store needs to survive a restart. */
export class ChatContext {
  readonly platform: Platform;
  readonly shop: ShopApi;
  readonly orders: Orders;
  readonly ownActions: OwnActions;
  readonly model: Model | null;
  readonly limits: Config["limits"];
  readonly hooks: Hooks;
  readonly tools: readonly ToolProvider[];
  readonly barrier: SyncBarrier;
  readonly channels: Channel[] = [];
  readonly store: ConversationStore;
  /** The policy as the Shop last gave it, and the turn that it was fetched for. */
  terms: (PolicyVersion & Omit<TurnTerms, "policy"> & { turnId: string }) | null = null;
  /** Of the step that is waiting on a model or a tool. */
  step: AbortController | null = null;
  /** The reply that readers have seen part of, until it is stored or withdrawn. */
  draft: { messageId: string; text: string } | null = null;
  /** Of the request that brought the latest message, until the run that answers it ends. */
  traceId: string | undefined;

  constructor(id: string, services: ConversationServices) {
    this.platform = services.platform;
    this.shop = services.shop;
    this.orders = services.orders;
    this.ownActions = services.ownActions ?? NO_OWN_ACTIONS;
    this.model = services.model;
    this.limits = services.limits;
    this.hooks = services.hooks ?? defaultHooks;
    this.tools = services.tools ?? [];
    this.barrier = new SyncBarrier(services.platform.disk, (error) => this.log("error", "The disk failed", { error }));
    this.store = new ConversationStore(id, services.platform, this.barrier, (event) =>
      this.publish(asShown(this, event)),
    );
  }

  get state(): ConversationStore["state"] {
    return this.store.state;
  }

  /** The agent answers in the customer's language, which need not be the window's. A mail's locale is that of its words. */
  get spokenLocale(): string {
    const { memory, locale } = this.state;
    return isByMail(this) ? locale : (memory?.writesIn ?? locale);
  }

  log(...[level, message, fields]: Parameters<Log>): void {
    this.platform.log(level, message, { traceId: this.traceId, conversationId: this.store.id, ...fields });
  }

  publish(event: StoredEvent | LiveEvent): void {
    if ("seq" in event ? event.seq > settledSeq(this) : event.type !== "retracted" && isByMail(this)) return;
    for (const channel of this.channels) channel.publish(event);
  }

  /** Whatever the agent is waiting for is dropped, and nothing of it is stored. */
  interrupt(): void {
    this.step?.abort();
  }

  /** A fixed text from the server, in the customer's language. Values are worded in the window's, and so is their text. */
  tell(key: TextKey, values?: Record<string, string | number>): void {
    const text = say(values ? this.state.locale : this.spokenLocale, key, values);
    this.store.append({ type: "message", messageId: crypto.randomUUID(), author: "system", text });
  }
}
