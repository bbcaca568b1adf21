import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

const OWNER = { name: "Sample Owner", email: "owner@example.com", password: "a long sample password" };

describeInBrowser("the queue", () => {
  const newPage = usePages();
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail();
  });
  afterAll(() => handrail.close());

  async function escalate(email: string) {
    await (await handrail.signedIn(email)).escalate();
  }

  test("polls while the stream is held back, resumes after a 502, notifies, and works by keyboard", async () => {
    const staff = new ConsolePage(await newPage());
    const { page } = staff;
    const token = new URL(handrail.consoleLink()).hash.slice(1);
    await page.request.post(`${handrail.url}/v1/session/link`, { data: { token, ...OWNER } });
    await page.addInitScript(`window.shown = []; window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title) { shown.push(title); }
    }`);
    const streams = [];
    await page.route("**/v1/queue", (route) =>
      route.request().headers().accept === "text/event-stream" && streams.push(route) === 1 ? null : route.continue(),
    );
    await page.clock.install();
    await page.goto(`${handrail.url}/console`);
    await staff.text("Nobody is waiting").waitFor();
    await staff.press("Notify me of new tickets");

    await escalate("sample-a@example.com");
    await page.clock.fastForward(2000);
    await staff.queue.getByText("sample-a@example.com").waitFor();
    await staff.queue.getByText(/^Due in/).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    const resumed = page.waitForResponse((reply) => reply.headers()["content-type"]?.includes("event-stream"));
    await streams[0].fulfill({ status: 502 });
    await resumed;
    // With the page's clock stopped no poll runs, so only the stream can bring the next ticket.
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
    await page.clock.runFor(1000);
    const listed = page.waitForRequest("**/v1/tickets?*");
    await escalate("sample-b@example.com");
    await listed;
    await page.clock.resume();
    await staff.queue.getByText("sample-b@example.com").waitFor();
    await expect.poll(() => page.evaluate("shown")).toEqual(["New ticket 1", "New ticket 2"]);

    await page.keyboard.press("j");
    await staff.heading("sample-a@example.com").waitFor();
    await page.keyboard.press("c");
    await page.getByRole("link", { name: "Mine 1" }).waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("b@example.com");
    await staff.queue.getByText("sample-a@example.com").waitFor({ state: "detached" });
    await expect.poll(() => staff.queue.getByRole("link").count()).toBe(1);
    await page.keyboard.press("Escape");
    await page.keyboard.press("?");
    await staff.dialog.getByText("Next ticket").waitFor();
  });
});
