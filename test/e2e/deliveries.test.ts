import { expect, test } from "vitest";
import { startSlack } from "../stand-ins/queues.ts";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

describeInBrowser("the Deliveries page", () => {
  const newPage = usePages();

  test("shows why a delivery failed, and sends it again", async ({ onTestFinished }) => {
    const slack = await startSlack();
    onTestFinished(slack.close);
    const handrail = await startHandrail({ config: { slack: slack.config } });
    onTestFinished(() => handrail.close());
    slack.faults.status = 403;
    await (await handrail.chat()).escalate();

    const staff = new ConsolePage(await newPage());
    const token = new URL(handrail.consoleLink()).hash.slice(1);
    await staff.page.request.post(`${handrail.url}/v1/session/link`, {
      data: { token, name: "Sample Owner", email: "owner@example.com", password: "a long sample password" },
      headers: { origin: handrail.url },
    });
    await staff.page.goto(`${handrail.url}/console/deliveries/failed`);
    await staff.text(/answered 403/).waitFor();
    expect(await accessibilityFaults(staff.page)).toEqual([]);

    slack.faults.status = 0;
    await staff.press("Redeliver");
    await staff.text("No failed deliveries").waitFor();
    await expect.poll(() => slack.messages).toHaveLength(1);
  });
});
