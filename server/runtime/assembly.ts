import type { Handler } from "hono";
import { SANDBOX_PREFIX } from "../../schema/api/playground.ts";
import type { Config } from "../../schema/config/config.ts";
import type { OpenVisit } from "../channels/channels.ts";
import { seedHistory } from "../demo/history/seed.ts";
import { restoreSampleChat } from "../demo/history/transcript.ts";
import { demoPolicy } from "../demo/own-actions.ts";
import { demoServices } from "../demo/services.ts";
import { createDemoSite } from "../demo/site.ts";
import type { App, HttpEnv } from "../http/route.ts";
import type { Services } from "../http/services.ts";
import type { Model } from "../model/model.ts";
import { createOrders } from "../orders/orders.ts";
import { createResendMailer } from "../outbox/resend.ts";
import type { Mailer } from "../ports/mailer.ts";
import type { Orders } from "../ports/orders.ts";
import type { OwnActions } from "../ports/own-action.ts";
import type { Fetch, Log, Platform } from "../ports/platform.ts";
import type { PublicFetch } from "../ports/public-fetch.ts";
import type { ShopApi } from "../ports/shop-api.ts";
import type { ChannelApi } from "../shop/api.ts";
import { Shop } from "../shop/shop.ts";
import { createSources } from "../sources/create-sources.ts";
import { EasyPost } from "../sources/easypost/easypost.ts";
import { easyPostLabels } from "../sources/easypost/labels.ts";
import { mcpProvider } from "../tools/mcp/provider.ts";
import type { ToolProvider } from "../tools/outside.ts";
import { connectActions } from "../tools/own-actions/connect.ts";
import { ownActionTools } from "../tools/own-actions/tool.ts";
import { withWarnings } from "../tools/own-actions/warnings.ts";
import { createApp, createFront } from "./app.ts";
import type { Settings } from "./config/settings.ts";
import { connectModel } from "./connect-model.ts";
import { type FindConversation, HostedConversation } from "./hosted-conversation.ts";
import { type Call, remote } from "./remote.ts";

/** What a runtime brings beyond its stores. */
interface Host {
  fetch: Fetch;
  publicFetch?: PublicFetch;
  log: Log;
  /** Where `fetch` reaches the demo's backend. Null for a live shop. */
  demoUrl: string | null;
  smtp(config: Extract<Config["mail"], { type: "smtp" }>): Mailer;
}

/** Builds the product's three parts from the operator's settings, the same way on every runtime. */
export class Assembly {
  readonly #config: Config;
  readonly #model: Model | null;
  readonly #orders: Orders;
  readonly #ownActions: OwnActions;
  readonly #tools: ToolProvider[];

  constructor(
    private readonly settings: Settings,
    private readonly host: Host,
  ) {
    this.#config = host.demoUrl === null ? settings.config : { ...settings.config, ...demoServices(host.demoUrl) };
    this.#model = connectModel(settings.model, host.fetch);
    const carriers = this.#config.tracking && new EasyPost(this.#config.tracking, host.fetch, Date.now, host.log);
    this.#orders = createOrders(
      [...createSources(this.#config.sources, host.fetch, host.log), ...(settings.additions?.sources ?? [])],
      carriers,
    );
    this.#tools = this.#config.mcp.map((config) => mcpProvider({ config, fetch: host.fetch }, host.log));
    if (settings.additions) this.#tools.push(settings.additions.tools);
    const actions = [...connectActions(this.#config, host.fetch), ...(settings.additions?.actions ?? [])];
    this.#ownActions = new Map(actions.map((action) => [action.id, withWarnings(action, host.log)]));
    this.#tools.push(ownActionTools(this.#ownActions));
  }

  shop(platform: Platform, conversation: FindConversation): Shop {
    const { secret, adminToken } = this.settings;
    const config = this.#config;
    const options = {
      platform,
      config,
      secret,
      adminToken,
      orders: this.#orders,
      ownActions: this.#ownActions,
      mailer: this.#mailer(),
      // A label costs real money, and the demo's addresses are made up.
      labels:
        config.tracking && this.host.demoUrl === null ? easyPostLabels(config.tracking, this.host.fetch) : undefined,
      publicFetch: this.host.publicFetch,
      firstPolicy: this.settings.firstPolicy ?? (this.host.demoUrl === null ? undefined : demoPolicy),
      outsideTools: this.#tools.flatMap(({ names }) => names),
      conversation,
      mailDoor: (id: string, address: string) => visitsTo(conversation)("mail", id, address),
    };
    // First, as it refuses a live store.
    const shop = new Shop(options);
    if (this.host.demoUrl !== null) seedHistory(options);
    return shop;
  }

  conversation(id: string, platform: Platform, callShop: Call): HostedConversation {
    if (this.host.demoUrl !== null) restoreSampleChat(id, platform);
    return new HostedConversation(id, {
      platform,
      shop: remote<ShopApi>(callShop),
      orders: this.#orders,
      ownActions: this.#ownActions,
      model: this.#model,
      tools: this.#tools,
      hooks: this.settings.additions?.hooks,
      limits: this.#config.limits,
    });
  }

  app(shop: Shop, conversation: FindConversation, hasStalledChat?: () => boolean): App {
    const playground = { sandbox: conversation, visitSandbox: visitsTo(conversation) };
    return createApp({ ...this.#services(conversation), ...playground, shop, model: this.#model, hasStalledChat });
  }

  front(shop: ChannelApi, conversation: FindConversation, toShop: Handler<HttpEnv>): App {
    return createFront({ ...this.#services(conversation), shop }, toShop);
  }

  #services(conversation: FindConversation): Omit<Services, "shop"> {
    const { fetch, log, demoUrl } = this.host;
    const guided = this.settings.model === null;
    const demo =
      demoUrl === null
        ? null
        : { site: createDemoSite({ baseUrl: demoUrl, fetch, guided }), isPublic: this.settings.demoIsPublic };
    // To every route but the playground's, a sandbox is a chat that was never started.
    const realChat: FindConversation = (id) => conversation(id.startsWith(SANDBOX_PREFIX) ? "none" : id);
    return { config: this.#config, demo, guided, conversation: realChat, visit: visitsTo(realChat), fetch, log };
  }

  #mailer(): Mailer | null {
    const { mail } = this.#config;
    if (!mail) return null;
    return mail.type === "smtp" ? this.host.smtp(mail) : createResendMailer(mail, this.host.fetch);
  }
}

function visitsTo(conversation: FindConversation): OpenVisit {
  return (entrance, id, visitorId) =>
    remote((method, args) => conversation(id).visit(entrance, visitorId, method, args));
}
