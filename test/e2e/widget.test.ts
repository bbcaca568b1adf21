import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, BrowserContext } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { type Handrail, type HandrailOptions, startHandrail } from "../support/handrail.ts";
import { WidgetPage } from "./widget-page.ts";

const EMAIL = "sample-a@example.com";

describeInBrowser("the widget", () => {
  let browser: Browser;
  let context: BrowserContext;
  let handrail: Handrail;
  let errors: string[];

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  beforeEach(async () => {
    errors = [];
    context = await browser.newContext({ reducedMotion: "reduce" });
    context.setDefaultTimeout(15_000);
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (line) => /Content Security|Trusted/.test(line.text()) && errors.push(line.text()));
  });
  afterEach(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });

  function serve(options: () => HandrailOptions) {
    beforeAll(async () => {
      handrail = await startHandrail(options());
    });
    afterAll(() => handrail.close());
  }

  async function visit(url = handrail.url) {
    const widget = new WidgetPage(await context.newPage());
    await widget.page.goto(url);
    return widget;
  }

  async function confirmKettleRefund(widget: WidgetPage) {
    expect(await widget.proposal().innerText()).toMatch(/Order #1001.*kettle.*You get back\s+\$48\.00/is);
    const entries = async () => (await handrail.staff.ledger()).filter(({ orderId }) => orderId === "1001");
    expect(await entries()).toEqual([]);
    await widget.confirm();
    expect(await widget.receipt("Refund issued").innerText()).toContain("$48.00");
    expect(await entries()).toMatchObject([
      { orderId: "1001", amount: { minor: 4800, currency: "USD" }, status: "succeeded" },
    ]);

    await widget.page.reload();
    expect(await widget.receipt("Refund issued").innerText()).toContain("$48.00");
    expect(await widget.proposal().innerText()).toContain("Confirmed");
    expect(await widget.proposal().getByRole("button").count()).toBe(0);
  }

  describe("in the demo, with the stand-in model", () => {
    serve(() => ({ demo: true, model: shopAssistant }));

    test("refunds the exact amount, and keeps the receipt over a reload", async () => {
      const widget = await visit();
      await widget.launcher.click();
      await widget.writer("AI assistant").waitFor();
      await widget.send("Refund order 1001, the kettle arrived damaged");
      await widget.verify(EMAIL, () => handrail.nextCode(EMAIL));
      await confirmKettleRefund(widget);
    });
  });

  describe("in the demo, with no key", () => {
    serve(() => ({ demo: true }));

    test("refunds the exact amount by buttons, and keeps the receipt over a reload", async () => {
      const widget = await visit();
      await widget.launcher.click();
      await widget.writer("Automated menu").waitFor();
      await widget.tap("I need a refund");
      await widget.requestCode(EMAIL);
      const code = await handrail.nextCode(EMAIL);
      await widget.enterCode(code === "000000" ? "111111" : "000000");
      await widget.text("That code is wrong").waitFor();
      await widget.page.reload();
      await widget.enterCode(code);
      await widget.tap(/#1001/);
      await widget.pickItems(/kettle/i);
      await widget.tap("Damaged or faulty");
      await confirmKettleRefund(widget);
    });
  });

  describe("on a page of another origin, with a strict content policy", () => {
    let shopUrl: string;
    const shop = createServer((_request, response) => {
      const policy = `default-src 'none'; script-src ${handrail.url}; connect-src ${handrail.url}; img-src 'self'`;
      response.setHeader("Content-Security-Policy", `${policy}; require-trusted-types-for 'script'`);
      response.end(`<!doctype html><title>Shop</title><script async src="${handrail.url}/widget.js"></script>`);
    });

    beforeAll(async () => {
      await once(shop.listen(0, "127.0.0.1"), "listening");
      shopUrl = `http://127.0.0.1:${(shop.address() as AddressInfo).port}`;
    });
    afterAll(() => void shop.close());
    serve(() => ({ config: { allowedOrigins: [shopUrl] } }));

    async function openChat() {
      const widget = await visit(shopUrl);
      await widget.open();
      return widget;
    }

    test("runs queued calls, and starts no conversation before the first message", async () => {
      const calls: string[] = [];
      context.on("request", (request) => request.url().includes("/v1/conversations") && calls.push(request.url()));
      await context.addInitScript('window.Handrail = Object.assign(() => {}, { q: [["open"]] })');
      const widget = await visit(shopUrl);
      await widget.composer.fill("こんにちは");
      await widget.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
      await widget.composer.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
      expect(await widget.composer.inputValue()).toBe("こんにちは");
      await widget.composer.press("Escape");
      await widget.panel.waitFor({ state: "hidden" });
      expect(await widget.launcher.evaluate((button) => button.matches(":focus"))).toBe(true);
      expect(calls).toEqual([]);
    });

    test("joins the queue, leaves it, and resumes after a restart to hear from a person", async () => {
      const widget = await openChat();
      await widget.askForPerson();
      await widget.writer("Waiting for a person").waitFor();
      await widget.tap("Leave the queue");
      await widget.writer("Automated menu").waitFor();
      await widget.askForPerson();
      await widget.card("You are in the queue").waitFor();
      await handrail.restart();
      const { id } = (await handrail.staff.tickets()).find(({ status }) => status === "open");
      await handrail.staff.act(id, "reply", { text: "Hello from the shop" });
      await widget.text("Hello from the shop").waitFor();
      await widget.writer(/^A person on/).waitFor();
    });

    test("follows the chat when a form gives way to a reply, but not once the reader scrolls up", async () => {
      const widget = await openChat();
      await widget.page.setViewportSize({ width: 390, height: 500 });
      const belowFold = () => widget.transcript.evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);
      await widget.send("I need a refund");
      await widget.requestCode(EMAIL);
      await widget.enterCode(await handrail.nextCode(EMAIL));
      await widget.text("There are no orders").waitFor();
      await expect.poll(belowFold).toBeLessThan(2);

      await widget.askForPerson();
      await widget.card("You are in the queue").waitFor();
      await expect.poll(belowFold).toBeLessThan(2);
      await widget.transcript.evaluate((log) => {
        log.scrollTo(0, 0);
        return new Promise((resolve) => log.addEventListener("scroll", resolve));
      });
      const { id } = (await handrail.staff.tickets()).find(({ status }) => status === "open");
      await handrail.staff.act(id, "reply", { text: "Hello from the shop" });
      await widget.panel.getByRole("button", { name: "New messages" }).waitFor();
      expect(await widget.transcript.evaluate((log) => log.scrollTop)).toBe(0);
    });

    test("starts afresh when the server has ended the token", async () => {
      const widget = await openChat();
      await widget.send("Where is my order?");
      await widget.card("Verify your email").waitFor();
      await handrail.advanceClock(8 * 24 * 3_600_000);
      await widget.send("I need a refund");
      await widget.text("Your earlier chat has ended").waitFor();
      await widget.card("Verify your email").waitFor();
      expect(await widget.transcript.innerText()).toContain("I need a refund");
      expect(await widget.transcript.innerText()).not.toContain("Where is my order?");
    });

    test("shows the next customer nothing of the last one's chat", async () => {
      const widget = await openChat();
      async function chatAs(email: string) {
        await widget.page.evaluate((token) => window.Handrail.identify(token), await handrail.identityToken(email));
        await widget.transcript.getByText("Verified as").waitFor({ state: "detached" });
        await widget.send("Hello");
        await widget.text(`Verified as ${email}`).waitFor();
      }
      await chatAs(EMAIL);
      await chatAs("sample-b@example.com");
      expect(await widget.transcript.innerText()).not.toContain(EMAIL);

      const signedOut = widget.page.waitForResponse(/\/token$/);
      await widget.page.evaluate(() => window.Handrail("reset"));
      await widget.text("Verified as").waitFor({ state: "detached" });
      expect((await signedOut).status()).toBe(204);
    });
  });
});
