import { afterAll, beforeAll, expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

const invoice = (input = {}) =>
  call("escalate_to_human", {
    reason: "policy_gap",
    root_cause: "The customer wants an invoice in their company's name.",
    recommended_action: { type: "reply", summary: "Send the invoice." },
    more_to_do: false,
    ...input,
  });

describeInBrowser("a ticket beside the agent", () => {
  const newPage = usePages();
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail({ demo: true, model: true });
  });
  afterAll(() => handrail.close());

  test("gives the wait, asks once for an address, and leaves the chat usable", async () => {
    const widget = new WidgetPage(await newPage({ viewport: { width: 390, height: 760 } }));
    const { page } = widget;
    await page.goto(handrail.url);
    await widget.open();
    handrail.model.scriptRouter(routeTo("general"));
    handrail.model.script(invoice(), text("Yes, it is safe in the oven."), invoice({ chargeback: true }));
    await widget.send("I need an invoice for my company");
    await widget.card("Sent to our team").getByText("Nobody is online").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await widget.send("Is the pot safe in the oven?");
    await widget.text("safe in the oven.").waitFor();
    await widget.send("Send the invoice today, or I will call my bank");
    const again = widget.card("Added to your open request");
    await again.getByLabel("Leave your email").fill("left@example.com");
    expect(await page.getByLabel("Leave your email").count()).toBe(1);
    await again.getByRole("button", { name: "Notify me" }).click();
    await again.getByText("we'll email left@example.com").waitFor();

    const staff = new ConsolePage(await newPage());
    await staff.page.goto(handrail.consoleLink());
    await staff.page.getByRole("link", { name: /invoice in their company/ }).click();
    await staff.page.getByText("Chargeback threatened", { exact: true }).waitFor();
    await staff.text("The agent goes on helping").waitFor();
    await staff.reply("Here is your invoice.");
    await staff.text("The agent goes on helping").waitFor({ state: "detached" });
  });
});
