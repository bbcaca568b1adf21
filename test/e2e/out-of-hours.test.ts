import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { until } from "../support/http.ts";
import { accessibilityFaults } from "./pages.ts";

const EMAIL = "sample-a@example.com";

describeInBrowser("when nobody is there", () => {
  let handrail: Handrail;
  let browser: Browser;
  beforeAll(async () => {
    handrail = await startHandrail({ config: { publicUrl: "https://help.example.com" } });
    browser = await launchBrowser();
  });
  afterAll(() => Promise.all([browser?.close(), handrail?.close()]));

  it("takes an address, mails a link, and shows staff's replies elsewhere with a code", async () => {
    const { id, token, escalate, say, http } = await handrail.chat();
    await escalate();
    await say("My own words");
    const first = await browser.newPage();
    await first.addInitScript(
      (session) => localStorage.setItem(`handrail:session:${location.origin}`, session),
      JSON.stringify({ id, token }),
    );
    await first.goto(`${handrail.url}/chat`);
    await first.getByText("Nobody is online right now").waitFor();
    await first.getByLabel("Leave your email").fill(EMAIL);
    await first.getByRole("button", { name: "Notify me" }).click();
    await first.getByText(`we'll email ${EMAIL}`).waitFor();
    await first.close();

    await handrail.staff.act((await handrail.staff.ticketOf(id)).id, "reply", { text: "Good morning" });
    await handrail.advanceClock(31_000);
    const mail = await until(
      async () => handrail.mail.mails[0],
      () => "a mail",
    );
    const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
    await page.goto(handrail.url + mail.text.match(/\/chat\?\S+/)[0]);
    await page.getByRole("button", { name: "Send code" }).click();
    await page.getByLabel("six-digit code").fill("12");
    await page.keyboard.press("Enter");
    await page.getByText("That code is wrong").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByLabel("six-digit code").fill(await handrail.nextCode(EMAIL));
    const seen = page.waitForResponse(/\/seen$/);
    await page.keyboard.press("Enter");
    await page.getByText("Good morning").waitFor();
    expect((await seen).status()).toBe(200);
    expect(await page.locator("body").innerText()).not.toContain("My own words");
    expect(await accessibilityFaults(page)).toEqual([]);
    expect((await http.get("/events")).status).toBe(200);
  });
});
