import { expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";
import { join, PASSWORD } from "../support/team.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

describeInBrowser("the trace", () => {
  const shop = useScriptedShop();
  const newPage = usePages();

  test("shows routing, briefs, each hook's decision and each agent's cost", async () => {
    const { chat, order } = await shop.customer();
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(
      call("transfer_to_specialist", { specialist: "orders", brief: "Wants the parcel found" }),
      call("lookup_order", { order_id: order.id }),
      { ...text("It was delivered."), usage: { input_tokens: 0, output_tokens: 50_000 } },
    );
    await chat.say("Where is my parcel?");

    const { email } = await join(shop.handrail, "admin");
    const staff = new ConsolePage(await newPage());
    const { page } = staff;
    await page.goto(`${shop.handrail.url}/console/chats/${chat.id}`);
    await staff.signIn(email, PASSWORD);
    await page.getByText("Time and cost: 4 agents").click();
    await page.locator(".steps > summary").first().click();
    await page.locator('[data-tool="lookup_order"] > summary').last().click();

    expect(await page.getByRole("row", { name: /^orders/ }).innerText()).toMatch(/^orders\s+2\s+3\s.*\$0\.5\d\d$/);
    const steps = await page.locator(".steps-list").first().innerText();
    expect(steps).toMatch(/Routed to general.*Wants the parcel found.*ownership: allowed.*times: rewrote/s);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
