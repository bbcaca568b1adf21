// Counts the calls that a chat makes to the Shop, and the CPU that each takes. Cloudflare runs them all in one object.
import { SignJWT } from "jose";
import type { Conversation } from "../../server/conversation/conversation.ts";
import { Assembly } from "../../server/runtime/assembly.ts";
import { loadSettings } from "../../server/runtime/config/settings.ts";
import { listen } from "../../server/runtime/node/listen.ts";
import { createSmtpMailer } from "../../server/runtime/node/smtp.ts";
import { answerChat, type Call, invoke, remote } from "../../server/runtime/remote.ts";
import { type ChannelApi, channelApi } from "../../server/shop/api.ts";
import { call, routeTo, startMessagesApi, text } from "../stand-ins/messages-api.ts";
import { startOrderApi } from "../stand-ins/order-api.ts";
import { startChat } from "../support/customer.ts";
import { sampleOrder } from "../support/orders.ts";
import { createTestPlatform } from "../support/platform.ts";

const WARM_UP = 10;
const SECRET = "bench-identity-secret-0123456789-0123456789";

const chats = Number(process.argv[2] ?? 100);
if (!Number.isInteger(chats) || chats < 1) {
  console.error("Usage: npm run bench -- shop [CHATS], a whole number above zero");
  process.exit(2);
}

const model = await startMessagesApi();
const orderApi = await startOrderApi({});
const config = {
  identity: { secret: SECRET },
  sources: [orderApi.config()],
  limits: { conversationsPerIpPerHour: 1_000_000 },
};
const settings = loadSettings({ ...model.env, HANDRAIL_CONFIG: JSON.stringify(config) });
const platform = createTestPlatform({ now: Date.now() });
platform.now = Date.now;
const assembly = new Assembly(settings, { fetch, log: platform.log, demoUrl: null, smtp: createSmtpMailer });

let calls: { name: string; ms: number }[] = [];
async function measured(method: string, args: unknown[], answer: Call) {
  // As between objects, a call starts a task of its own, so none of the caller's work is counted.
  await new Promise(setImmediate);
  const before = process.cpuUsage();
  const value = structuredClone(await answer(method, structuredClone(args)));
  const { user, system } = process.cpuUsage(before);
  calls.push({ name: method, ms: (user + system) / 1000 });
  return value;
}

const live = new Map<string, Conversation>();
function conversation(id: string) {
  const callShop: Call = (method, args) => measured(method, args, (...call) => answerChat(shop, id, ...call));
  if (!live.has(id)) live.set(id, assembly.conversation(id, platform, callShop));
  return live.get(id);
}
const shop = assembly.shop(platform, conversation);
const channels = remote<ChannelApi>((method, args) =>
  measured(method, args, (...call) => invoke(channelApi(shop), ...call)),
);
const app = assembly.front(channels, conversation, (c) => c.notFound());
const server = await listen("127.0.0.1", 0, (request, ip) => app.fetch(request, { ip, local: true }));

const steps = new Map<string, typeof calls>();
async function step<Value>(name: string, act: () => Promise<Value>) {
  calls = [];
  const value = await act();
  // The report follows `turn_ended`.
  await Promise.all([...live.values()].filter(({ idle }) => !idle).map((chat) => chat.advance()));
  steps.set(name, [...(steps.get(name) ?? []), ...calls]);
  return value;
}

try {
  for (let n = 0; n < WARM_UP + chats; n++) {
    if (n === WARM_UP) steps.clear();
    const order = sampleOrder({ id: String(2000 + n), email: `sample.${n}@example.com` }, Date.now());
    orderApi.orders.push(order);
    const identityToken = await new SignJWT({ sub: order.id, email: order.email, email_verified: true })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("1h")
      .sign(new TextEncoder().encode(SECRET));
    const chat = await step("Starting a chat", () => startChat(server.url, null, { identityToken }));
    model.scriptRouter(routeTo("refunds"));
    model.script(text("I am sorry to hear that. Which order was it?"));
    await step("A first turn, with orders in its brief", () => chat.say("One of my mugs arrived with a crack in it"));
    model.script(call("lookup_order", { order_id: order.id }), text("I have found your order."));
    await step("A turn that looks up an order", () => chat.say(`It was order ${order.id}`));
    const refund = { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" };
    model.script(call("process_refund", { ...refund, more_to_do: false }));
    await step("A turn that proposes a remedy", () => chat.say("I would rather send it back"));
    if (!(await chat.last("proposal"))) throw new Error("The chat did not reach its proposal");
  }
  if (platform.logs.length > 0) throw new Error(`The run logged: ${platform.logs[0].message}`);

  console.log("| Step | Calls | Shop CPU | CPU per call |\n| --- | --- | --- | --- |");
  for (const [name, made] of steps) {
    const total = (some: typeof calls) => some.reduce((sum, { ms }) => sum + ms, 0);
    const each = [...new Set(made.map(({ name }) => name))].map((method) => {
      const same = made.filter(({ name }) => name === method);
      return `\`${method}\` ${(total(same) / same.length).toFixed(1)} ms`;
    });
    console.log(`| ${name} | ${made.length / chats} | ${(total(made) / chats).toFixed(1)} ms | ${each.join(", ")} |`);
  }
} finally {
  server.destroy();
  shop.close();
  await Promise.all([model.close(), orderApi.close(), ...[...live.values()].map((chat) => chat.close())]);
}
