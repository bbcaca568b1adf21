import { afterAll, afterEach, expect } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { startErp } from "../stand-ins/own-actions.ts";
import type { Customer } from "./customer.ts";
import { type HandrailOptions, startHandrail } from "./handrail.ts";
import { succeeded } from "./http.ts";
import { sampleOrder } from "./orders.ts";
import { lastResults } from "./scripted-shop.ts";

export const MONTHS = { type: "integer", minimum: 1, maximum: 3 };
export const SUBSCRIPTIONS = [
  { value: "sub_1", label: "Tea box" },
  { value: "sub_2", label: "Coffee beans" },
];

type Erp = Awaited<ReturnType<typeof startErp>>;

export function usualActions(erp: Erp) {
  return [
    erp.declare("pause_subscription", {
      input: { subscription: { type: "string" }, months: MONTHS },
      confirm: "Pause {subscription} for {months} months",
      choices: true,
    }),
    erp.declare("send_invoice", { order: true, confirm: "Send the invoice for order {order_id}" }),
    erp.declare("refund_gift_wrap", { order: true, quoted: true }),
    erp.declare("cash_points", { quoted: true }),
    erp.declare("register_warranty", { input: { serial: { type: "string" } }, distinct: ["serial"], idempotent: true }),
  ];
}

/** One shop for a test file. Its `orders` specialist has every declared action, each `automatic` unless `unnamed`. */
export async function useOwnShop({
  declare = usualActions,
  unnamed = [] as string[],
  ...options
}: HandrailOptions & { declare?: (erp: Erp) => { id: string }[]; unnamed?: string[] } = {}) {
  const erp = await startErp({ choices: () => ({ body: { subscription: SUBSCRIPTIONS } }) });
  const actions = declare(erp);
  const handrail = await startHandrail({
    model: { route: () => routeTo("orders"), respond: () => text("Anything else?") },
    ...options,
    config: { actions, ...options.config },
  });
  const { staff, model } = handrail;
  const { policy } = await succeeded(staff.get("/v1/policy"));
  policy.specialists[0].tools.push(...actions.map(({ id }) => `action__${id}`));
  for (const { id } of actions) if (!unnamed.includes(id)) policy.actions[id] = "automatic";
  policy.secondLook = false;
  async function restorePolicy() {
    const { version } = await succeeded(staff.get("/v1/policy"));
    await succeeded(staff.put("/v1/policy", { baseVersion: version, policy }));
  }
  await restorePolicy();

  afterAll(() => Promise.all([handrail.close(), erp.close()]));
  afterEach(async () => {
    const rejections = model?.rejections.map(({ message }) => message) ?? [];
    model?.reset();
    erp.reset();
    await restorePolicy();
    expect([...rejections, ...erp.violations.splice(0)]).toEqual([]);
  });

  let customers = 0;
  return {
    erp,
    handrail,
    staff,
    model,
    policy,
    async customer(overrides = {}) {
      customers += 1;
      const own = { id: String(3000 + customers), email: `sample.${customers}@example.com` };
      const order = sampleOrder({ ...own, ...overrides }, handrail.now());
      handrail.orderApi.orders.push(order);
      return { order, email: order.email, chat: await handrail.signedIn(order.email) };
    },
    /** The model makes this one call. Gives the result that it is sent. */
    async ask(chat: Customer, tool: string, input: object = {}) {
      model.script(call(tool, { ...input, more_to_do: true }));
      await chat.say("Please help");
      return lastResults(model.specialistRequests.at(-1))[0];
    },
    entriesOf: async (email: string) => (await succeeded(staff.get(`/v1/ledger?q=${email}`))).items,
  };
}
