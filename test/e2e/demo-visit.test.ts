import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { accessibilityFaults, usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

describeInBrowser("the demo with no configuration", () => {
  const newPage = usePages();
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail({ demo: true });
  });
  afterAll(() => handrail.close());

  test("its chat follows the browser's language", async () => {
    const page = await newPage({ locale: "de-AT" });
    await page.goto(handrail.url);
    await page.getByRole("button", { name: "Chat öffnen" }).click();
    await page.getByRole("button", { name: "Wo ist meine Bestellung?" }).waitFor();
  });

  test("on a phone, a mail's link leads back to the chat, and the inbox closes until the next mail", async () => {
    const email = "sample-a@example.com";
    const chat = await handrail.chat();
    await chat.verify(email);
    await chat.escalate();
    await handrail.staff.act((await handrail.staff.ticketOf(chat.id)).id, "reply", { text: "123456789012" });
    await handrail.advanceClock(31_000);

    const page = await newPage(PHONE);
    await page.goto(handrail.url);
    const inbox = page.getByRole("region", { name: "Sample inbox" });
    const close = inbox.getByRole("button", { name: "Close the inbox" });
    await inbox.getByText("News from your chat").tap();
    expect(await accessibilityFaults(page)).toEqual([]);
    const opened = page.context().waitForEvent("page");
    await inbox.getByRole("link").tap();
    const linked = new WidgetPage(await opened);
    const isFloating = () => inbox.evaluate((box) => getComputedStyle(box).position === "fixed");
    expect(await isFloating()).toBe(true);
    await close.tap();
    expect(await isFloating()).toBe(false);

    await linked.page.getByRole("button", { name: "Send code" }).tap();
    await close.waitFor();
    await linked.page.getByRole("textbox").fill(await handrail.nextCode(email));
    await linked.page.keyboard.press("Enter");
    await linked.text("123456789012").waitFor();
  });

  test("a return's receipt does not look like a paid refund", async () => {
    const widget = new WidgetPage(await newPage());
    await widget.page.goto(handrail.url);
    await widget.open();
    await widget.send("Start a return for order 1006");
    await widget.verify("sample-a@example.com", () => handrail.nextCode("sample-a@example.com"));
    await widget.tap("I changed my mind");
    await widget.confirm();
    const receipt = widget.receipt("Return started");
    expect(await receipt.innerText()).toMatch(/Refund once the items arrive\s+\$48.00/);
    expect(await receipt.getAttribute("class")).not.toContain("good");
  });
});
