import type { Hono } from "hono";
import type { Config } from "../../schema/config/config.ts";
import type { OpenVisit } from "../channels/channels.ts";
import type { Model } from "../model/model.ts";
import type { ConversationApi } from "../ports/conversation-api.ts";
import type { Fetch, Log } from "../ports/platform.ts";
import type { ChannelApi } from "../shop/api.ts";
import type { Shop } from "../shop/shop.ts";

/** What a channel's routes need from the runtime. On Cloudflare they run in the Worker. */
export interface Services {
  config: Config;
  /** The sample shop's pages, and whether the operator opened them to other machines. Null for a live shop. */
  demo: { site: Hono; isPublic: boolean } | null;
  /** No model is configured. */
  guided: boolean;
  shop: ChannelApi;
  conversation(id: string): ConversationApi;
  visit: OpenVisit;
  fetch: Fetch;
  log: Log;
}

/** What the Shop's own routes need. They run where the Shop does, so they hold the Shop itself. */
export interface ShopServices extends Omit<Services, "shop"> {
  shop: Shop;
  /** Null in guided mode. */
  model: Model | null;
  /** A playground's chat, which `conversation` and `visit` never find. */
  sandbox(id: string): ConversationApi;
  visitSandbox: OpenVisit;
  /** Absent on Cloudflare, where nothing sees all chats. */
  hasStalledChat?(): boolean;
}
