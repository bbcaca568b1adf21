const TEXT_AND_DATA = ["text/plain", "application/json"];

const SKILLS = [
  {
    id: "questions",
    name: "Answer questions",
    description: "Answers questions about the shop's products, shipping and returns. It needs no verification.",
    tags: ["support", "shipping", "returns"],
    examples: ["Do you ship to Canada?"],
  },
  {
    id: "orders",
    name: "Read a customer's orders",
    description:
      "Says where an order stands. When asked, send the customer's email address, then the code that is mailed to " +
      'it. Both can be text, or data parts such as {"email": "…"} and {"code": "…"}. Keep the contextId secret.',
    tags: ["orders", "tracking"],
    examples: ["Where is order 1001?"],
  },
  {
    id: "requests",
    name: "Start a request",
    description:
      "Prepares a refund, a return or another change for a verified customer. You cannot confirm it: the customer " +
      "is mailed a link, and nothing happens until they use it.",
    tags: ["refunds", "returns", "cancellations"],
    examples: ["The kettle in order 1001 arrived damaged. Please refund it."],
  },
];

export function agentCard(shopName: string, url: string): object {
  return {
    name: shopName,
    description: `The AI support agent of ${shopName}, for a customer's own assistant.`,
    version: "1",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: [...TEXT_AND_DATA, "image/jpeg", "image/png", "image/webp"],
    defaultOutputModes: TEXT_AND_DATA,
    skills: SKILLS,
  };
}
