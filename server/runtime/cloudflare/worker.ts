import { type RoutedMail, receiveRouted } from "../../channels/mail/ways/cloudflare.ts";
import type { App } from "../../http/route.ts";
import { StartupError } from "../../ports/startup-error.ts";
import type { ChannelApi } from "../../shop/api.ts";
import { deriveKey } from "../../shop/staff/passwords.ts";
import { describeConnection } from "../connection.ts";
import { consoleLog } from "../log.ts";
import { remote } from "../remote.ts";
import { bind, type Env } from "./bindings.ts";
import { discardUnread } from "./discard-unread.ts";

export { ConversationObject, DemoObject, ShopObject } from "./objects.ts";

const PEER_HEADER = "cf-connecting-ip";

const apps = new WeakMap<Env, App>();

function channelOf(env: Env): ChannelApi {
  return remote((method, args) => bind(env).shopStub().answerChannel(method, args));
}

async function startApp(env: Env): Promise<App> {
  const { assembly, shopStub, conversation, placeChatsNear } = bind(env);
  const fault = await shopStub().fault();
  if (fault !== null) throw new StartupError(fault);
  const shop = channelOf(env);
  placeChatsNear(await shop.timezone());
  const app = assembly.front(shop, conversation, (c) => shopStub().serve(c.req.raw, { ...c.env, deriveKey }));
  apps.set(env, app);
  return app;
}

async function handle(request: Request, env: Env): Promise<Response> {
  const running = apps.get(env);
  const app = running ?? (await startApp(env));
  const connection = describeConnection(request, request.headers.get(PEER_HEADER) ?? "", PEER_HEADER);
  const { origin, pathname } = new URL(request.url);
  // A Worker has no start-up. The nearest things are the first request to `wrangler dev`, and a visit to the console.
  if ((!running && connection.local) || pathname === "/console") await bind(env).shopStub().announce(origin);
  return app.fetch(request, connection);
}

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    try {
      return await handle(request, env);
    } catch (error) {
      if (!(error instanceof StartupError)) throw error;
      consoleLog("error", error.message);
      return Response.json({ error: { code: "misconfigured", message: error.message } }, { status: 500 });
    } finally {
      await discardUnread(request);
    }
  },

  async email(mail: RoutedMail, env: Env): Promise<void> {
    try {
      await receiveRouted({ config: bind(env).settings.config, shop: channelOf(env) }, mail);
    } catch (error) {
      consoleLog("error", error instanceof StartupError ? error.message : "A routed mail was not stored", { error });
      // Cloudflare logs what is thrown, and the first error could quote the mail.
      throw new Error("The mail was not stored, so its sender must try again");
    }
  },
};
