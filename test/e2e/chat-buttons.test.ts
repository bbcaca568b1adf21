import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { say } from "../../server/texts/say.ts";
import { call, routeTo, stall, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { sampleOrder } from "../support/orders.ts";
import { accessibilityFaults, usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

const EMAIL = "sample-a@example.com";

describeInBrowser("the chat's buttons", () => {
  const newPage = usePages();
  let handrail: Handrail;
  let shopUrl: string;
  const shop = createServer((_request, response) => {
    const script = `<script async src="${handrail.url}/widget.js"></script>`;
    response.end(`<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1></main>${script}`);
  });

  beforeAll(async () => {
    await once(shop.listen(0, "127.0.0.1"), "listening");
    shopUrl = `http://127.0.0.1:${(shop.address() as AddressInfo).port}`;
    const orders = [sampleOrder({ id: "1001", email: EMAIL, status: "paid", shippedAt: null, deliveredAt: null })];
    handrail = await startHandrail({ model: true, orders, config: { allowedOrigins: [shopUrl] } });
  });
  afterAll(async () => {
    shop.close();
    await handrail.close();
  });

  async function openChat() {
    const widget = new WidgetPage(await newPage());
    await widget.page.clock.install();
    await widget.page.goto(shopUrl);
    await widget.open();
    return widget;
  }

  test("stop a reply, take a suggestion and rate the chat", async () => {
    const { model } = handrail;
    const widget = await openChat();
    await widget.page.evaluate((token) => window.Handrail("identify", token), await handrail.identityToken(EMAIL));
    model.script(stall("mid_text", text("Let me explain how our parcels travel, from the shelf to your door.")));
    await widget.tap("Where is my order?");
    await widget.text(/^Let me/).waitFor();
    await widget.panel.getByRole("button", { name: "Stop the reply" }).click();
    await widget.panel.getByRole("button", { name: "Send" }).waitFor();
    expect(await widget.text(/^Let me/).innerText()).not.toContain("your door");

    model.scriptRouter(routeTo("orders"));
    model.script(call("lookup_order", { order_id: "1001" }), text("It has not shipped yet."));
    await widget.send("Order 1001");
    await widget.card("Suggested replies").waitFor();
    model.script(call("cancel_order", { order_id: "1001", reason: "changed_mind" }));
    await widget.tap("Cancel order #1001");
    await widget.text(say("en", "fixed.confirm")).waitFor();
    await widget.confirm();
    await widget.card("How did we do?").waitFor();
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    await widget.tap("4 out of 5");
    await widget.text("Thank you for your feedback.").waitFor();
    expect([model.rejections, model.unused]).toEqual([[], 0]);
  });

  test("pass a gift to a person, and keep the place in the queue fresh", async () => {
    const ahead = await handrail.chat();
    await ahead.escalate();
    const widget = await openChat();
    handrail.model.script(call("get_customer", {}));
    await widget.tap("I need a refund");
    await widget.text(say("en", "fixed.verify")).waitFor();
    await widget.tap("It was a gift");
    await widget.text("Your place in the queue: 2").waitFor();
    expect(await accessibilityFaults(widget.page)).toEqual([]);

    await handrail.staff.act((await handrail.staff.ticketOf(ahead.id)).id, "claim");
    await widget.page.clock.fastForward(20_000);
    await widget.text("You are next.").waitFor();
    const holidays = [0, 1].map((days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10));
    await handrail.staff.changePolicy({ timezone: "UTC", hours: { holidays } });
    await widget.page.clock.fastForward(20_000);
    await widget.text(/Our team is away right now. Back: /).waitFor();
  });
});
