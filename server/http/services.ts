import type { Config } from "../../schema/config.ts";
import type { ConversationApi } from "../ports/conversation-api.ts";
import type { Log, Remote } from "../ports/platform.ts";
import type { Shop } from "../shop/shop.ts";

/** The Shop's modules. On Cloudflare each call crosses to its Durable Object, so arguments and results are plain data. */
export type RemoteShop = { [Module in Exclude<keyof Shop, "wake">]: Remote<Shop[Module]> };

/** All that the routes need from the runtime. */
export interface Services {
  config: Config;
  /** This is the demo shop. `config.demo` only says whether the operator opened it to others. */
  demo: boolean;
  /** No model is configured. */
  guided: boolean;
  shop: RemoteShop;
  conversation(id: string): ConversationApi;
  now(): number;
  log: Log;
}
