import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { say } from "../../server/texts/say.ts";
import { call, routeTo, stall, text, together } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { ADMIN_TOKEN } from "../support/handrail.ts";
import { refundCall } from "../support/scripted-shop.ts";
import { useChatPages, VIEWPORT_TAG } from "./chat-pages.ts";
import { ConsolePage } from "./console-page.ts";

const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

describeInBrowser("the chat", () => {
  const { shop, newPage, visit, openChat, ask, askWith } = useChatPages();

  async function expectOnlyPlainEnterSends(box: Locator, route: RegExp) {
    const posts: string[] = [];
    box.page().on("request", (request) => {
      if (request.method() === "POST" && route.test(request.url())) posts.push(request.postDataJSON().text);
    });
    await box.fill("にほん");
    await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    expect(await box.inputValue()).toBe("にほん");
    await box.fill("日本");
    await Promise.all([box.page().waitForResponse(route), box.press("Enter")]);
    await expect.poll(() => box.inputValue()).toBe("");
    expect(posts).toEqual(["日本"]);
  }

  test("keeps unsafe Markdown inert and an input method's Enter unsent, for customer and staff", async () => {
    const bait = `${shop.handrail.url}/bait`;
    const unsafe = [
      `![pixel](${bait}.png) <img src="${bait}.gif" onerror="window.ran=1"> <script>window.ran=1</script>`,
      "[run](javascript:window.ran=1) [data](data:text/html,x) [near](/bait) [case](JaVaScRiPt:window.ran=1)",
      "[help](https://example.com/help) [mail](mailto:help@example.com)",
    ].join("\n\n");
    const requests: string[] = [];
    async function expectInert(area: Locator) {
      expect(await area.locator("img, script, iframe, [onerror]").count()).toBe(0);
      const links = await area.locator(".markdown a").evaluateAll((all) => all.map((link) => link.outerHTML));
      for (const link of links) expect(link).toMatch(/^<a href="(https?|mailto):[^"]+" target="_blank" rel="noopener/);
      expect(await area.page().evaluate("window.ran")).toBeUndefined();
      expect(requests.filter((url) => url.includes("bait"))).toEqual([]);
    }

    const widget = await openChat();
    widget.page.on("request", (request) => requests.push(request.url()));
    // The first quarter arrives alone, and ends inside the address of an image.
    const half = `${unsafe}\n\nSo **far ![cut](${bait}`;
    const reply = stall("mid_text", text(`${half}.png) so good**`.padEnd(half.length * 4, " end")));
    // A reply may hold only links that it was given, so the customer supplies them.
    await askWith(unsafe, widget, reply);
    await widget.transcript.locator("strong", { hasText: /^far cut$/ }).waitFor();
    await expectInert(widget.transcript);
    reply.release();
    await widget.text("so good").waitFor();
    await widget.askForPerson();
    await widget.card("You are in the queue").waitFor();
    await expectOnlyPlainEnterSends(widget.composer, /\/messages$/);
    await widget.send(unsafe);

    const staff = new ConsolePage(await newPage({ extraHTTPHeaders: { Authorization: `Bearer ${ADMIN_TOKEN}` } }));
    staff.page.on("request", (request) => requests.push(request.url()));
    await staff.page.goto(`${shop.handrail.url}/console`);
    await staff.heading("Queue").waitFor();
    await staff.openTicket(/./);
    await expectOnlyPlainEnterSends(staff.field("Reply to the customer"), /\/reply$/);
    await staff.reply(unsafe);
    for (const area of [widget.transcript, staff.conversation]) {
      await area.getByRole("link", { name: "help", exact: true }).nth(1).waitFor();
      expect(await area.getByRole("link", { name: /^(run|data|near|case|pixel)$/ }).count()).toBe(0);
      await expectInert(area);
    }
  });

  test("stays above a phone's keyboard", async () => {
    const widget = await openChat(PHONE);
    shop.model.scriptRouter(routeTo("orders"));
    shop.model.script(call("get_customer"));
    await widget.send("Where is my order?");
    await widget.text(say("en", "fixed.verify")).waitFor();
    // Chromium cannot raise a keyboard, so this does to the visual viewport what iOS does.
    await widget.page.evaluate(() => {
      Object.defineProperties(visualViewport, { height: { value: 350 }, offsetTop: { value: 120 } });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    for (const part of [widget.composer, widget.transcript.getByRole("button").last()]) {
      const isInside = ({ y, height }) => y >= 120 && y + height <= 470;
      await expect.poll(async () => isInside(await part.boundingBox())).toBe(true);
    }
    expect(await widget.page.locator("meta[name=viewport]").getAttribute("content")).toBe(VIEWPORT_TAG);
  });

  test("announces a reply of 200 chunks once, and history never", async () => {
    const widget = await visit();
    const heard: string[] = [];
    await widget.page.exposeFunction("hear", (line: string) => heard.push(line));
    await widget.page.addInitScript(() => {
      const attach = Element.prototype.attachShadow;
      Element.prototype.attachShadow = function (options) {
        const root = attach.call(this, options);
        new MutationObserver((changes) => {
          for (const { target, type, addedNodes } of changes) {
            const parent = target instanceof Element ? target : target.parentElement;
            const region = parent?.closest("[aria-live], [role=log], [role=status], [role=alert]");
            if (!region || region.ariaLive === "off") continue;
            for (const node of type === "characterData" ? [target] : addedNodes) window.hear(node.textContent);
          }
        }).observe(root, { subtree: true, childList: true, characterData: true });
        return root;
      };
    });
    await widget.page.reload();
    await widget.open();
    // The stand-in sends each block in four chunks.
    const blocks = Array.from({ length: 50 }, (_, index) => text(`**w${index + 10}**; `));
    const reply = stall("before_stop", together(...blocks));
    await ask(widget, reply);
    await widget.text("w59").waitFor();
    expect(heard).toEqual([]);
    reply.release();
    await expect.poll(() => heard).toEqual([expect.stringMatching(/^AI assistant: w10;\s+w11.*w59;\s*$/s)]);

    await widget.page.reload();
    await widget.text("w59").waitFor();
    expect(heard).toHaveLength(1);
  });

  test("leaves the reader's place and selection alone while a reply streams", async () => {
    const widget = await openChat();
    const reply = stall("mid_text", text(`Opening words ${"and many more ".repeat(400)}until the close`));
    await ask(widget, reply);
    const paragraph = widget.text("Opening words");
    await paragraph.waitFor();
    await expect.poll(() => widget.transcript.evaluate((log) => log.scrollTop)).toBeGreaterThan(100);
    await widget.transcript.evaluate((log) => {
      log.scrollTo(0, 20);
      return new Promise((resolve) => log.addEventListener("scroll", resolve));
    });
    await paragraph.evaluate(({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 0, firstChild, 13));
    reply.release();
    await widget.text("until the close").waitFor();
    const cue = widget.panel.getByRole("button", { name: "New messages" });
    await cue.waitFor();
    expect(await widget.transcript.evaluate((log) => log.scrollTop)).toBe(20);
    expect(await widget.page.evaluate(() => `${getSelection()}`)).toBe("Opening words");
    await cue.click();
    expect(await widget.transcript.evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight)).toBeLessThan(
      2,
    );
  });

  test("names the tool at work, and takes back a reply that broke off", async () => {
    const widget = await openChat();
    const retry = stall("before_text", text("A whole answer"));
    async function breakOnceSeen() {
      await widget.text("A false start").waitFor();
      throw new Error("The connection drops");
    }
    await ask(
      widget,
      call("search_knowledge", { query: "shipping" }),
      async () => {
        await widget.text("Searching our help articles").waitFor();
        return { ...text("A false start"), interruption: { kind: "stall", at: "before_stop", wait: breakOnceSeen } };
      },
      retry,
    );
    await retry.reached;
    await widget.text("A false start").waitFor({ state: "detached" });
    retry.release();
    await widget.text("A whole answer").waitFor();
  });

  test("takes a whole refund by keyboard alone, and Escape returns to the launcher", async () => {
    const order = shop.addOrder();
    const widget = await visit();
    const { keyboard } = widget.page;
    const hasFocus = (control: Locator) => control.evaluate((element) => element.matches(":focus-visible"));
    async function reach(control: Locator, key = "Shift+Tab") {
      for (let presses = 0; !(await hasFocus(control)); presses++) {
        expect(presses).toBeLessThan(10);
        await keyboard.press(key);
      }
    }
    async function enter(words: string) {
      await keyboard.insertText(words);
      await keyboard.press("Enter");
    }
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(call("get_customer"));
    shop.model.script(refundCall(order.id));

    await reach(widget.launcher, "Tab");
    await keyboard.press("Enter");
    await expect.poll(() => hasFocus(widget.composer)).toBe(true);
    await enter("One mug arrived broken");
    await widget.text(say("en", "fixed.verify")).waitFor();
    await reach(widget.transcript.getByLabel("Email address"));
    await enter(order.email);
    await expect.poll(() => hasFocus(widget.transcript.getByLabel("Six-digit code"))).toBe(true);
    await enter(await shop.handrail.nextCode(order.email));
    await widget.text(/Nothing happens until you do/).waitFor();
    await reach(widget.proposal().getByRole("button", { name: "Confirm refund" }));
    await keyboard.press("Space");
    await widget.receipt("Refund issued").waitFor();
    await widget.text(say("en", "fixed.succeeded")).waitFor();
    expect(await shop.handrail.staff.ledger()).toMatchObject([{ orderId: order.id, status: "succeeded" }]);
    await keyboard.press("Escape");
    await widget.panel.waitFor({ state: "hidden" });
    expect(await hasFocus(widget.launcher)).toBe(true);
  });
});
