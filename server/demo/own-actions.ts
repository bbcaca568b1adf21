import { ownToolName } from "../../schema/domain/own-actions/tool-name.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import { defaultPolicy } from "../shop/policy/default-policy.ts";

const ACTIONS = [
  {
    id: "mail_invoice",
    title: "Get an invoice",
    description: "Mails the invoice of one of the customer's orders to their verified address.",
    order: true,
    confirm: "Mail me the invoice for order {order_id}",
    url: "/invoices",
    idempotent: true,
  },
  {
    id: "pause_subscription",
    title: "Pause a subscription",
    description: "Pauses one of the customer's subscriptions for one to three months.",
    input: { subscription: { type: "string" }, months: { type: "integer", minimum: 1, maximum: 3 } },
    confirm: "Pause this subscription",
    url: "/subscriptions/pause",
    choicesUrl: "/subscriptions",
    maxPerCustomer: { count: 2, days: 30 },
  },
];

/** As the configuration would hold them. */
export function sampleActions(baseUrl: string): object[] {
  return ACTIONS.map(({ url, choicesUrl, ...action }) => ({
    ...action,
    url: baseUrl + url,
    choicesUrl: choicesUrl && baseUrl + choicesUrl,
    insecure: true,
  }));
}

/** A new demo's policy, in which the `orders` specialist offers them. */
export function demoPolicy(): Policy {
  const policy = defaultPolicy(true);
  for (const { id } of ACTIONS) {
    policy.actions[id] = "automatic";
    policy.specialists.find((specialist) => specialist.id === "orders")?.tools.push(ownToolName(id));
  }
  return policy;
}
