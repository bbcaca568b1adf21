// Process starts are slow, so one kill meets a chat at every step of a refund, on each kind of source.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { routeTo, stall, text } from "../stand-ins/messages-api.ts";
import { type OrderApi, startOrderApi } from "../stand-ins/order-api.ts";
import { MINUTE } from "../support/clock.ts";
import { type Customer, ofType } from "../support/customer.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { sampleOrder } from "../support/orders.ts";
import { onWorkerd } from "../support/runtimes.ts";
import { refundCall } from "../support/scripted-shop.ts";

const SOURCES = {
  "honours keys": { idempotent: true, listsRefunds: true },
  "ignores keys": { idempotent: false, listsRefunds: true },
  "ignores keys and lists no refunds": { idempotent: false, listsRefunds: false },
};

interface Refund {
  api: OrderApi;
  chat: Customer;
  orderId: string;
  confirm(): Promise<unknown>;
}

let handrail: Handrail;
const apis = new Map<string, OrderApi>();
const refunds = new Map<string, Refund>();
const lateWrites: (() => void)[] = [];

async function holdModel(act: () => Promise<unknown>) {
  const reply = stall("before_headers", text("One moment."));
  handrail.model.script(reply);
  await act();
  await reply.reached;
}

async function holdSource({ api, confirm }: Refund, method: "GET" | "POST") {
  const { arrived, release } = api.hold(method);
  await confirm();
  await arrived;
  return release;
}

/**
 * `atKill` is the ledger's status and the number of payments at the kill. `ends` has one outcome for each of the
 * sources, in their order. Steps that hold a source call come last, as such a call times out.
 */
const STEPS = [
  {
    name: "with Confirm stored",
    async reach({ chat, confirm }: Refund) {
      await holdModel(() => chat.send("Is this the right button?"));
      await confirm();
    },
    atKill: [undefined, 0],
    ends: ["paid", "paid", "paid"],
  },
  {
    name: "with the result stored",
    reach: ({ chat, confirm }: Refund) => holdModel(() => confirm().then(() => chat.send("Did that work?"))),
    atKill: ["succeeded", 1],
    ends: ["paid", "paid", "paid"],
  },
  {
    name: "during the fresh read",
    reach: (refund: Refund) => holdSource(refund, "GET"),
    atKill: [undefined, 0],
    ends: ["paid", "paid", "paid"],
  },
  {
    name: "with the intent stored and the write lost",
    reach: (refund: Refund) => holdSource(refund, "POST"),
    atKill: ["unknown", 0],
    ends: ["paid", "unpaid, with a ticket", "unpaid, with a ticket"],
  },
  {
    name: "with a write that arrives after the restart",
    reach: async (refund: Refund) => lateWrites.push(await holdSource(refund, "POST")),
    atKill: ["unknown", 0],
    ends: ["paid", "paid", "paid, with a ticket"],
  },
  {
    name: "with the money paid and the reply held",
    async reach({ api, orderId, confirm }: Refund) {
      api.failWrites("pay_then_hang");
      await confirm();
      await until(
        () => api.paidBack(orderId),
        () => "the payment",
      );
    },
    atKill: ["unknown", 1],
    ends: ["paid", "paid", "paid, with a ticket"],
  },
  {
    name: "after the source paid and dropped the connection",
    reach({ api, chat }: Refund) {
      api.failWrites("pay_then_drop");
      return chat.confirm();
    },
    atKill: ["unknown", 1],
    ends: ["paid", "paid", "paid, with a ticket"],
  },
];

const ENDS = {
  paid: { payments: [2000], status: "succeeded", tickets: [] },
  "paid, with a ticket": { payments: [2000], status: "unknown", tickets: ["investigate"] },
  "unpaid, with a ticket": { payments: [], status: "unknown", tickets: ["investigate"] },
};

async function propose(api: OrderApi, orderId: string): Promise<Refund> {
  const order = sampleOrder({ id: orderId, email: `sample.${orderId}@example.com` });
  api.orders.push(order);
  const chat = await handrail.signedIn(order.email);
  handrail.model.script(refundCall(orderId));
  const [{ proposalId }] = ofType(await chat.say("One mug arrived broken"), "proposal");
  return { api, chat, orderId, confirm: () => succeeded(chat.http.post(`/proposals/${proposalId}/confirm`)) };
}

async function turnEnded({ chat }: Refund) {
  const { seq } = await chat.waitFor("receipt");
  await chat.waitFor("turn_ended", { after: seq });
}

const atKill = new Map<Refund, unknown[]>();

beforeAll(async () => {
  for (const [name, options] of Object.entries(SOURCES)) apis.set(name, await startOrderApi(options));
  handrail = await startHandrail({
    runtime: onWorkerd ? "workerd" : "process",
    model: { route: () => routeTo("refunds"), respond: () => text("There you are.") },
    config: { sources: [...apis.values()].map((api, index) => api.config({ id: `shop-${index}` })) },
    policy: { secondLook: false },
  });
  for (const { name } of STEPS) {
    for (const [source, api] of apis) refunds.set(source + name, await propose(api, String(3000 + refunds.size)));
  }
  for (const { name, reach } of STEPS) {
    for (const source of apis.keys()) await reach(refunds.get(source + name));
  }

  const ledger = await handrail.staff.ledger();
  const whileDown = async () => {
    for (const refund of refunds.values()) {
      const entry = ledger.find(({ orderId }) => orderId === refund.orderId);
      atKill.set(refund, [entry?.status, refund.api.refunds(refund.orderId).length]);
    }
  };
  await handrail.restart({ kill: true, whileDown });
  // No request reaches a chat until the refunds that had not begun are paid, so only wake-ups can have paid them.
  const notBegun = [...refunds.values()].filter((refund) => atKill.get(refund)[0] === undefined);
  const arePaid = () => notBegun.every(({ api, orderId }) => api.paidBack(orderId));
  await until(arePaid, () => "the stored Confirms to be paid", 30_000);
  // Nobody taps again until every chat has carried on unaided.
  await Promise.all([...refunds.values()].map(turnEnded));
  for (const release of lateWrites) release();
  await Promise.all([...refunds.values()].map(({ confirm }) => confirm()));

  // The last start is one whose clock can move past the deadline for an unknown outcome.
  await handrail.restart({ kill: true, runtime: onWorkerd ? "workerd" : "node" });
  for (const minutes of [1, 5, 60]) await handrail.advanceClock(minutes * MINUTE);
  // Verification has lapsed by now, which hides each chat until its customer signs in again.
  for (const { chat, orderId } of refunds.values()) {
    const identityToken = await handrail.identityToken(`sample.${orderId}@example.com`);
    await succeeded(chat.http.post("/identity", { identityToken }));
  }
});

afterAll(async () => {
  await handrail?.close();
  await Promise.all([...apis.values()].map((api) => api.close()));
});

describe.each(Object.keys(SOURCES).map((source, index) => ({ source, index })))(
  "a refund through a source that $source",
  ({ source, index }) => {
    it.each(STEPS.map((step) => [step.name, step.ends[index], step] as const))(
      "killed %s ends %s",
      async (name, end, step) => {
        const refund = refunds.get(source + name);
        const { api, chat, orderId } = refund;
        expect(atKill.get(refund)).toEqual(step.atKill);

        const { payments, status, tickets } = ENDS[end];
        await chat.waitFor("receipt", { where: (receipt) => receipt.status === status });
        if (tickets.length > 0) await chat.waitFor("ticket_opened");
        expect(api.refunds(orderId).map(({ minor }) => minor)).toEqual(payments);
        expect(await chat.last("receipt")).toMatchObject({ status });
        const entries = (await handrail.staff.ledger()).filter((entry) => entry.orderId === orderId);
        expect(entries).toMatchObject([{ status, amount: { minor: 2000 } }]);
        const opened = (await handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);
        expect(opened.map(({ handoff }) => handoff.recommendedAction.type)).toEqual(tickets);

        const sent = api.requests.filter(({ method, path }) => method === "POST" && path.includes(`/${orderId}/`));
        expect(new Set(sent.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
        if (!SOURCES[source].idempotent) expect(sent).toHaveLength(1);
        expect([...api.violations, ...handrail.model.rejections]).toEqual([]);
      },
    );
  },
);
