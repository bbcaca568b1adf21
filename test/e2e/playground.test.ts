import { expect, onTestFinished, test } from "vitest";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { CUSTOMER_A, sampleOrder } from "../support/orders.ts";
import { refundCall } from "../support/scripted-shop.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

const OWNER = { name: "Sample Owner", email: "owner@example.com", password: "a long sample password" };

describeInBrowser("the playground", () => {
  const newPage = usePages();

  test("replays a real chat beside its original answer, and marks the receipt as simulated", async () => {
    const handrail = await startHandrail({ model: true, orders: [sampleOrder()] });
    onTestFinished(() => handrail.close());
    const token = new URL(handrail.consoleLink()).hash.slice(1);
    await handrail.http.post("/v1/session/link", { token, ...OWNER }, { origin: handrail.url });
    handrail.model.scriptRouter(routeTo("refunds"), routeTo("refunds"));
    handrail.model.script(text("Which order?"), refundCall("1001"));
    const chat = await handrail.signedIn(CUSTOMER_A);
    await chat.say("One mug arrived broken");

    const staff = new ConsolePage(await newPage());
    const { page } = staff;
    await page.goto(`${handrail.url}/console/chats/${chat.id}`);
    await staff.signIn(OWNER.email, OWNER.password);
    await staff.press("Replay in playground");
    await page.getByRole("region", { name: "Original answer" }).getByText("Which order?").waitFor();
    await page.getByRole("region", { name: "Trace" }).getByText("process_refund").first().waitFor();
    await staff.press("Confirm (simulated)");
    await page
      .getByRole("listitem")
      .filter({ hasText: /^Simulated Refund/ })
      .waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await handrail.staff.ledger()).toEqual([]);
  });
});
