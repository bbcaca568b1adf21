import { serve } from "@hono/node-server";
import { createHandrail, type Order, type Tool } from "handrail";
import { Hono } from "hono";
import { z } from "zod";

// In place of your database.
const lines = [{ id: "1", name: "Mug", quantity: 1, price: "12.00" }];
const orders: Order[] = [
  { id: "1001", email: "a@example.com", status: "paid", currency: "USD", total: "12.00", lines },
];

const loyaltyPoints: Tool<{ year: number }> = {
  name: "shop__loyalty_points",
  description: "The loyalty points that the customer earned in a year.",
  input: z.object({ year: z.int() }),
  run: ({ year }, { customer }) => ({ year, points: customer.email === "a@example.com" ? 120 : 0 }),
};

const consoleUrl = process.env.CONSOLE_URL ?? "https://staff.example.com";
const handrail = await createHandrail({
  config: {
    publicUrl: "https://shop.example.com/help",
    consoleUrl,
    identity: { secret: process.env.IDENTITY_SECRET ?? "" },
  },
  sources: [
    {
      id: "shop",
      listOrders: (email) => orders.filter((order) => order.email === email),
      getOrder: (id) => orders.find((order) => order.id === id),
    },
  ],
  tools: [loyaltyPoints],
  hooks: {
    PreToolUse: [
      {
        name: "stocktake",
        matcher: "^search_products$",
        run: () => ({ permissionDecision: "deny", permissionDecisionReason: "Stock is being counted today." }),
      },
    ],
  },
});

const app = new Hono();
// The console's host gets Handrail alone, and none of the shop's pages.
app.use(async (c, next) =>
  c.req.header("host") === new URL(consoleUrl).host ? handrail.fetch(c.req.raw, c.env) : next(),
);
app.get("/", (c) => c.html('<h1>Sample shop</h1><script src="/help/widget.js" async></script>'));
app.mount("/help", handrail.fetch);

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  console.log(`Listening on ${port}. Console: ${handrail.setupLink ?? `${consoleUrl}/console`}`);
});
