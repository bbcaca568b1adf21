import type { App } from "../../http/route.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { describeConnection } from "../connection.ts";
import { consoleLog } from "../log.ts";
import { bind, type Env } from "./bindings.ts";

export { ConversationObject, DemoObject, ShopObject } from "./objects.ts";

const PEER_HEADER = "cf-connecting-ip";
const MAX_DISCARD_MS = 1000;

const apps = new WeakMap<Env, App>();

async function startApp(env: Env): Promise<App> {
  const { assembly, shopStub, shop, conversation, placeChatsNear } = bind(env);
  const fault = await shopStub().fault();
  if (fault !== null) throw new StartupError(fault);
  placeChatsNear((await shop.policies.current()).policy.timezone);
  const app = assembly.app(shop, conversation);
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

/** Under `wrangler dev`, answering before the body is read loses the reply or stalls the next request. */
async function discardUnread({ body }: Request): Promise<void> {
  if (!body || body.locked) return;
  await Promise.race([body.pipeTo(new WritableStream()).catch(() => {}), scheduler.wait(MAX_DISCARD_MS)]);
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
};
