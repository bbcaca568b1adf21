import { Hono } from "hono";
import { z } from "zod";
import { itemsOf } from "../actions/request-wording.ts";
import { type DemoPlatform, readBody, refuse } from "./backend-input.ts";
import { catalogue } from "./catalogue.ts";
import { deliverMail } from "./mail-api.ts";
import { customers, sampleOrders } from "./samples.ts";

const SUBSCRIPTIONS = new Map([
  [
    customers.a.email,
    [
      { value: "sub_101", label: "Tea box, monthly" },
      { value: "sub_102", label: "Coffee beans, every two weeks" },
    ],
  ],
  [customers.b.email, [{ value: "sub_201", label: "Tea box, monthly" }]],
]);

const askerSchema = z.object({ customer: z.object({ email: z.string() }) });
const invoiceSchema = askerSchema.extend({ key: z.string(), orderId: z.string() });
const pauseSchema = askerSchema.extend({
  key: z.string(),
  input: z.object({ subscription: z.string(), months: z.int() }),
});

/** What the demo's two own actions call. Each tells its customer by mail, which the sample inbox shows. */
export function createOwnActionsApi(platform: DemoPlatform): Hono {
  const app = new Hono();
  const done = (id: number): object => ({ id: `job-${id}`, status: "succeeded" });

  app.post("/invoices", async (context) => {
    const { key, customer, orderId } = await readBody(context, invoiceSchema);
    const order = sampleOrders.find(({ id }) => id === orderId) ?? refuse(422, "A free order has no invoice");
    const items = itemsOf(order.lines.map(({ product, quantity }) => ({ quantity, name: catalogue[product].name })));
    const mail = { subject: `Your invoice for order #${orderId}`, text: `This is a sample invoice for ${items}.` };
    return context.json(done(deliverMail(platform, { key, recipient: customer.email, ...mail })));
  });

  app.post("/subscriptions", async (context) => {
    const { customer } = await readBody(context, askerSchema);
    return context.json({ subscription: SUBSCRIPTIONS.get(customer.email) ?? [] });
  });

  app.post("/subscriptions/pause", async (context) => {
    const { key, customer, input } = await readBody(context, pauseSchema);
    const own = SUBSCRIPTIONS.get(customer.email)?.find(({ value }) => value === input.subscription);
    const text = `${own?.label ?? refuse(422, "No such subscription")}: paused for ${input.months} month${input.months > 1 ? "s" : ""}.`;
    return context.json(
      done(deliverMail(platform, { key, recipient: customer.email, subject: "Your subscription is paused", text })),
    );
  });

  return app;
}
