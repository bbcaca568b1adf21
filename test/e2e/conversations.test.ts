import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { startChat } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

describeInBrowser("the conversations page", () => {
  const newPage = usePages();

  test("finds a chat with no ticket, takes it over and answers with a saved reply", async () => {
    const handrail = await startHandrail({ demo: true });
    onTestFinished(() => handrail.close());
    const chat = await startChat(handrail.url, handrail.nextCode);
    await chat.say("Do you engrave teapots?");
    const staff = new ConsolePage(await newPage());
    const { page } = staff;
    await page.goto(handrail.consoleLink());

    await staff.goTo("Saved replies");
    await staff.press("New reply");
    await staff.field("Title").fill("Engraving");
    await staff.field("Text").fill("Yes, up to 20 letters.");
    await staff.press("Save");
    await staff.heading("Engraving").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await staff.goTo("Conversations");
    await staff.field("Search all chats").fill("engrav");
    await page.getByRole("link", { name: /engrave teapots/ }).click();
    await staff.conversation.getByText("Do you engrave teapots?", { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await staff.press("Take over");
    const reply = staff.field("Reply to the customer");
    await reply.press("/");
    await staff.button(/^Engraving/).waitFor();
    await page.keyboard.type("engr");
    await page.keyboard.press("Enter");
    await expect.poll(() => reply.inputValue()).toBe("Yes, up to 20 letters.");
    await page.keyboard.press("Enter");
    await chat.waitFor("message", { where: ({ author, text }) => author === "staff" && text.startsWith("Yes, up") });
  });
});
