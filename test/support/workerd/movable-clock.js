// Runs inside workerd, around the built Worker. No part of it is in the product's bundle.
import { env } from "cloudflare:workers";
import worker, * as product from "./worker.js";

const DUE = "test-alarm";
const realNow = Date.now;
let offset = Number(env.TEST_CLOCK_OFFSET);
Date.now = () => realNow() + offset;

/** Alarms stay workerd's own, which go by the real clock. Each one's time on the moved clock is stored beside it. */
function withMovableAlarm(Base) {
  return class extends Base {
    constructor(ctx, bindings) {
      const { storage } = ctx;
      const { setAlarm, deleteAlarm } = Object.getPrototypeOf(storage);
      storage.setAlarm = (time) => {
        storage.kv.put(DUE, time);
        return setAlarm.call(storage, time - offset);
      };
      storage.deleteAlarm = () => {
        storage.kv.delete(DUE);
        return deleteAlarm.call(storage);
      };
      super(ctx, bindings);
    }

    async fireIfDue() {
      const { storage } = this.ctx;
      const due = storage.kv.get(DUE);
      if (due === undefined) return;
      if (due > Date.now()) return storage.setAlarm(due);
      storage.deleteAlarm();
      await this.alarm();
    }
  };
}

export const ShopObject = withMovableAlarm(product.ShopObject);
export const ConversationObject = withMovableAlarm(product.ConversationObject);
export const { DemoObject } = product;

async function moveClock(request) {
  const moved = await request.json();
  offset = moved.offset;
  const stubs = Object.entries(moved.objects).flatMap(([binding, ids]) =>
    ids.map((id) => env[binding].get(env[binding].idFromString(id))),
  );
  await Promise.all(stubs.map((stub) => stub.fireIfDue()));
  return new Response();
}

/** As Email Routing calls the handler. With `failures`, that many calls to the Shop's object fail first. */
async function routeMail(request, bindings) {
  const query = new URL(request.url).searchParams;
  let failures = Number(query.get("failures"));
  const broken = {
    answerChannel: () => Promise.reject(new Error("Durable Object reset because its code was updated")),
  };
  const SHOP = { getByName: (...args) => (failures-- > 0 ? broken : bindings.SHOP.getByName(...args)) };
  let status = 200;
  const mail = { from: query.get("from"), to: query.get("to"), raw: request.body, setReject: () => (status = 400) };
  await worker.email(mail, { ...bindings, SHOP }).catch(() => (status = 500));
  return new Response(null, { status });
}

export default {
  fetch(request, bindings, ctx) {
    if (new URL(request.url).pathname === "/test-clock") return moveClock(request);
    if (new URL(request.url).pathname === "/cdn-cgi/handler/email") return routeMail(request, bindings);
    // Cloudflare's edge reports the peer in this header.
    const headers = new Headers(request.headers);
    if (!headers.has("cf-connecting-ip")) headers.set("cf-connecting-ip", "127.0.0.1");
    return worker.fetch(new Request(request, { headers }), bindings, ctx);
  },
};
