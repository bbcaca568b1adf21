import { expect, test } from "vitest";
import { routeTo, stall, text, textOf } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { useChatPages } from "./chat-pages.ts";

describeInBrowser("typing on", () => {
  const { shop, openChat } = useChatPages();

  test("gets one answer for a burst, and is reported only while an answer is awaited", async () => {
    const widget = await openChat();
    const reports: (string | null)[] = [];
    widget.page.on("request", (request) => {
      if (request.method() === "POST" && request.url().endsWith("/typing")) reports.push(request.postData());
    });
    const slow = stall("before_headers", routeTo("general"));
    shop.model.scriptRouter(slow, routeTo("general"));
    shop.model.script(text("Yes, we wrap gifts."));

    await widget.composer.pressSequentially("Hello");
    await widget.composer.press("Enter");
    await slow.reached;
    expect(reports).toEqual([]);
    await Promise.all([widget.page.waitForResponse(/\/typing$/), widget.composer.press("D")]);
    slow.release();
    const began = Date.now();
    await widget.composer.pressSequentially("o you wrap gifts?", { delay: 80 });
    expect(reports.length).toBeLessThanOrEqual(2 + (Date.now() - began) / 1000);
    await widget.composer.press("Enter");
    await widget.text("Yes, we wrap gifts.").waitFor();

    expect(shop.model.specialistRequests.map(({ messages }) => textOf(messages[0].content))).toEqual([
      expect.stringMatching(/Hello<.*Do you wrap gifts\?</s),
    ]);
    expect(new Set(reports)).toEqual(new Set([null]));
    await widget.page.getByRole("button", { name: "Send", exact: true }).waitFor();
    reports.length = 0;
    await widget.composer.pressSequentially("Thanks");
    expect(reports).toEqual([]);
  });
});
