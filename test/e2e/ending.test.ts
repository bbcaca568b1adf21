import { expect, test } from "vitest";
import { text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { MINUTE } from "../support/clock.ts";
import { send, succeeded, until } from "../support/http.ts";
import { useChatPages } from "./chat-pages.ts";
import { accessibilityFaults } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

describeInBrowser("a chat on a shared computer", () => {
  const { shop, openChat, askWith } = useChatPages({ publicUrl: "https://help.example.com" });

  async function sessionIn({ page }) {
    const stored = await page.evaluate((url) => localStorage.getItem(`handrail:session:${url}`), shop.handrail.url);
    const { id, token } = JSON.parse(stored);
    const events = `${shop.handrail.url}/v1/conversations/${id}/events`;
    return async () => (await send("GET", events, undefined, { authorization: `Bearer ${token}` })).status;
  }

  /** Has strangers guess at the address until its codes are long. */
  async function lengthenCodes(email) {
    const stranger = await shop.handrail.chat();
    await succeeded(stranger.http.post("/verification", { email }));
    await shop.handrail.nextCode(email);
    for (let n = 1; n <= 5; n++) {
      await stranger.http.post("/verification/code", { code: "0".repeat(12) }, { "x-forwarded-for": `203.0.113.${n}` });
    }
  }

  test("a guest ends it, after one question", async () => {
    const widget = await openChat();
    const end = widget.panel.getByRole("button", { name: "End chat" });
    expect(await end.count()).toBe(0);
    await askWith("My own words", widget, text("An answer."));
    await widget.text("An answer.").waitFor();
    const status = await sessionIn(widget);
    await end.click();
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    await widget.page.keyboard.press("Escape");
    expect(await status()).toBe(200);
    await widget.page.keyboard.press("Enter");
    await end.last().click();
    await widget.text("Your earlier chat has ended").waitFor();
    expect(await widget.transcript.innerText()).not.toContain("My own words");
    await expect.poll(status).toBe(401);
  });

  test("it leaves the screen when verification lapses, and returns with a token or a twelve-digit code", async () => {
    const { handrail } = shop;
    const { email } = shop.addOrder();
    const widget = await openChat();
    const identityToken = await handrail.identityToken(email, { exp: Math.floor(handrail.now() / 1000) + 45 * 60 });
    await widget.page.evaluate((token) => window.Handrail("identify", token), identityToken);
    await askWith("My own words", widget, text("An answer."));

    async function lapse() {
      await widget.text("An answer.").waitFor();
      await handrail.advanceClock(31 * MINUTE);
      await widget.text("Verify again").waitFor();
      expect(await widget.transcript.innerText()).not.toMatch(/My own words|An answer|@/);
      await widget.tap("Verify your email");
    }
    await lapse();
    await lapse();
    await lengthenCodes(email);
    await widget.requestCode(email);
    await widget.transcript.getByLabel("Twelve-digit code").waitFor();
    expect(await accessibilityFaults(widget.page)).toEqual([]);
    const code = await handrail.nextCode(email);
    await widget.enterCode(code.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]));
    await widget.text("My own words").waitFor();
  });

  test("opened from the mailed link, it ends with the shop's sign-out in that browser", async () => {
    const { handrail } = shop;
    const { chat, order } = await shop.customer();
    await chat.escalate();
    await handrail.staff.act((await handrail.staff.ticketOf(chat.id)).id, "reply", { text: "Good morning" });
    await handrail.advanceClock(31_000);
    const mail = await until(
      async () => handrail.mail.mails.find(({ to }) => to[0] === order.email),
      () => "a mail",
    );
    await lengthenCodes(order.email);

    const shopPage = (await openChat()).page;
    // A tab of the link's own origin, as a mounted Handrail's shop has, holds the chat with its first token.
    const earlier = new WidgetPage(await shopPage.context().newPage());
    await earlier.page.goto(`${handrail.url}/chat`);
    await earlier.page.evaluate(
      (session) => localStorage.setItem(`handrail:session:${location.origin}`, session),
      JSON.stringify({ id: chat.id, token: chat.token }),
    );
    await earlier.page.reload();
    await earlier.text("Good morning").waitFor();
    const linked = new WidgetPage(await shopPage.context().newPage());
    await linked.page.goto(handrail.url + mail.text.match(/\/chat\?\S+/)[0]);
    await linked.page.getByRole("button", { name: "Send code" }).click();
    await linked.page.getByRole("textbox", { name: "twelve-digit" }).fill(await handrail.nextCode(order.email));
    await linked.page.keyboard.press("Enter");
    await linked.text("Good morning").waitFor();
    await linked.send("I am back");
    await earlier.text("I am back").waitFor();
    const status = await sessionIn(linked);

    await shopPage.evaluate(() => window.Handrail("reset"));
    await linked.text("Your earlier chat has ended").waitFor();
    expect(await status()).toBe(401);
  });
});
