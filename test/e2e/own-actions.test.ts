import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { startErp } from "../stand-ins/own-actions.ts";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { CUSTOMER_A, sampleOrder } from "../support/orders.ts";
import { SUBSCRIPTIONS, usualActions } from "../support/own-shop.ts";
import { VIEWPORT_TAG } from "./chat-pages.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

const OWNER = { email: "owner@example.com", password: "a long sample password" };

describeInBrowser("a shop's own action", () => {
  const newPage = usePages();

  test("is offered on the policy page, filled in on a phone, approved and booked", async ({ onTestFinished }) => {
    const site = createServer((_request, response) =>
      response.end(`<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="${VIEWPORT_TAG}">
        <main><h1>Shop</h1></main><script async src="${handrail.url}/widget.js"></script>`),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    const siteUrl = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
    const erp = await startErp({ choices: () => ({ body: { subscription: SUBSCRIPTIONS } }) });
    const config = { allowedOrigins: [siteUrl], actions: usualActions(erp).slice(0, 1) };
    const handrail = await startHandrail({ orders: [sampleOrder()], config });
    onTestFinished(async () => void (await Promise.all([site.close(), erp.close(), handrail.close()])));

    const token = new URL(handrail.consoleLink()).hash.slice(1);
    await handrail.http.post("/v1/session/link", { token, name: "Sample Owner", ...OWNER }, { origin: handrail.url });
    const staff = new ConsolePage(await newPage());
    await staff.page.goto(`${handrail.url}/console/policy`);
    await staff.signIn(OWNER.email, OWNER.password);
    await staff.page.getByRole("navigation", { name: "Parts of the policy" }).getByText("Actions").click();
    await staff.text("No customer can ask for this until a specialist offers it.").waitFor();
    await staff.field("Offered by").selectOption("orders");
    expect(await accessibilityFaults(staff.page)).toEqual([]);
    await staff.publish();
    await staff.dialog.waitFor({ state: "detached" });

    const widget = new WidgetPage(await newPage({ viewport: { width: 390, height: 844 } }));
    await widget.page.goto(siteUrl);
    await widget.open();
    await widget.send("menu");
    await widget.tap("Pause subscription");
    await widget.verify(CUSTOMER_A, () => handrail.nextCode(CUSTOMER_A));
    await widget.transcript.getByLabel("Subscription").selectOption("Coffee beans");
    await widget.transcript.getByLabel("Months").fill("2");
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    await widget.tap("Continue");
    await widget.proposal().getByText("Pause Coffee beans for 2 months").waitFor();
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    await widget.proposal().getByRole("button").first().click();

    await staff.page.goto(`${handrail.url}/console`);
    await staff.openTicket(CUSTOMER_A);
    await staff.handoff.getByText("Coffee beans").first().waitFor();
    expect(await accessibilityFaults(staff.page)).toEqual([]);
    expect(erp.runs).toEqual([]);
    await staff.press(/^Approve/);
    await widget.receipt().waitFor();
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    expect(erp.runs).toMatchObject([{ customer: { email: CUSTOMER_A }, input: { subscription: "sub_2", months: 2 } }]);

    for (const title of ["Ledger", "Reports"]) {
      await staff.goTo(title);
      await staff.page.getByRole("table").getByText("Pause subscription").first().waitFor();
      expect(await accessibilityFaults(staff.page)).toEqual([]);
    }
  });
});
