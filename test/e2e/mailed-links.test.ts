import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { everyRemedy } from "../support/choices.ts";
import { PUBLIC_URL, urlIn, useMailedShop } from "../support/mailed-shop.ts";
import { accessibilityFaults } from "./pages.ts";

describeInBrowser("the pages behind a mail's links", () => {
  const shop = useMailedShop({ source: everyRemedy.source, policy: { ...everyRemedy.policy, mail: "answer" } });
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  const local = (url: string) => url.replace(PUBLIC_URL, shop.handrail.url);

  it("verify the sender, and give the remedy that is picked, without giving the browser the chat", async () => {
    const customer = shop.customer();
    const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
    const asked = await customer.ask(`${customer.complaint} <img src=x>`, { dmarc: undefined });
    await page.goto(local(urlIn(asked, "verify")));
    await page.getByText("I want a refund. <img src=x>").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Yes, verify that I wrote this" }).click();
    await page.getByText("your request goes on by itself").waitFor();

    await page.goto(local(urlIn(await customer.nextMail(), "confirm")));
    await page.getByText("This request came by email").waitFor();
    await page.getByRole("radio", { name: /Store credit/ }).check();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("button", { name: /^Confirm/ }).dblclick();
    await page.getByRole("heading", { name: "Confirmed" }).waitFor();
    await page.reload();
    await page.getByText("$22.00").waitFor();
    expect(await page.getByRole("button").count()).toBe(0);
    expect(await shop.handrail.staff.ledger()).toMatchObject([{ kind: "store_credit" }]);
    expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });
  });

  it("say when a link is cut short, and try again after a lost connection", async () => {
    const customer = shop.customer();
    const url = local(urlIn(await customer.ask(customer.complaint), "confirm"));
    const page = await browser.newPage();
    await page.route("**/read", (route) => route.abort(), { times: 1 });
    await page.goto(url);
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByRole("button", { name: "No, thanks" }).click();
    await page.getByRole("heading", { name: "Declined" }).waitFor();
    await page.goto(url.slice(0, -20));
    await page.getByText("This link is incomplete").waitFor();
  });
});
