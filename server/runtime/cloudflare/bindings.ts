import type { Connection } from "../../http/route.ts";
import type { Fetch } from "../../ports/platform.ts";
import type { PublicFetch } from "../../ports/public-fetch.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { Assembly } from "../assembly.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import type { FindConversation } from "../hosted-conversation.ts";
import { consoleLog } from "../log.ts";
import { remote } from "../remote.ts";
import { hintNear, type LocationHint, readLocationHint } from "./location.ts";

/** A name that never resolves. Requests for it go to the demo's Durable Object. */
const DEMO_URL = "https://demo.invalid";

/** A Worker cannot see which address a name stands for. It is Cloudflare that keeps it from private networks. */
const publicFetch: PublicFetch = (url, init) => fetch(url, { ...init, redirect: "manual" });

interface Namespace<Stub> {
  getByName(name: string, options?: { locationHint?: LocationHint }): Stub;
}

/** All that the Shop's object exposes. Its modules are reached only by its own routes, behind their guards. */
export interface ShopStub {
  answerChat(chatId: string, method: string, args: unknown[]): Promise<unknown>;
  answerChannel(method: string, args: unknown[]): Promise<unknown>;
  serve(request: Request, connection: Connection): Promise<Response>;
  /** Why the store cannot be opened, or null. */
  fault(): Promise<string | null>;
  announce(url: string): Promise<void>;
}

export interface ConversationStub {
  call(method: string, args: unknown[]): Promise<unknown>;
}

export interface Env {
  SHOP: Namespace<ShopStub>;
  CONVERSATIONS: Namespace<ConversationStub>;
  DEMO: Namespace<{ fetch(request: Request): Promise<Response> }>;
}

export interface Bindings {
  settings: Settings;
  assembly: Assembly;
  fetch: Fetch;
  shopStub(): ShopStub;
  conversation: FindConversation;
  /** New chats start near this time zone from now on, unless the operator has named a place. */
  placeChatsNear(timezone: string): void;
}

const bound = new WeakMap<Env, Bindings>();

/** The Worker's variables and objects as the core sees them. Throws a `StartupError` for a faulty configuration. */
export function bind(env: Env): Bindings {
  const bindings = bound.get(env) ?? createBindings(env);
  bound.set(env, bindings);
  return bindings;
}

function createBindings(env: Env): Bindings {
  const variables = variablesOf(env);
  const settings = loadSettings(variables);
  if (settings.config.mail?.inbound?.imap) {
    throw new StartupError(
      "HANDRAIL_CONFIG: mail.inbound.imap: IMAP works on Node only. On Cloudflare, use Email Routing, resend or the raw route.",
    );
  }
  const chosen = readLocationHint(variables.HANDRAIL_LOCATION_HINT);
  let chatPlace = chosen ?? hintNear("UTC");
  const demoUrl = settings.config.demo ? DEMO_URL : null;
  const routedFetch: Fetch = (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    const forDemo = demoUrl !== null && url.startsWith(`${demoUrl}/`);
    return forDemo ? env.DEMO.getByName("demo").fetch(new Request(input, init)) : fetch(input, init);
  };
  // A stub belongs to one request and stays broken after an error, so every call takes a new one.
  const shopStub = (): ShopStub => env.SHOP.getByName("shop", { locationHint: chosen });
  return {
    settings,
    assembly: new Assembly(settings, { fetch: routedFetch, publicFetch, log: consoleLog, demoUrl, smtp: refuseSmtp }),
    fetch: routedFetch,
    shopStub,
    conversation: (id) =>
      remote((method, args) => env.CONVERSATIONS.getByName(id, { locationHint: chatPlace }).call(method, args)),
    placeChatsNear(timezone) {
      chatPlace = chosen ?? hintNear(timezone);
    },
  };
}

/** Wrangler passes a table or a number in `[vars]` as JSON, not as text. */
function variablesOf({ SHOP: _shop, CONVERSATIONS: _chats, DEMO: _demo, ...variables }: Env): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}

function refuseSmtp(): never {
  throw new StartupError("HANDRAIL_CONFIG: mail.type: SMTP works on Node only. On Cloudflare, use resend.");
}
