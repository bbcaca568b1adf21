import type { BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

describeInBrowser("a handoff, with customer and staff side by side", () => {
  const newPage = usePages();

  describe.each([
    ["with the stand-in model", shopAssistant, "Model set up"],
    ["with no key", false, "Guided, no model"],
  ])("%s", (_name, model, modeLine) => {
    let handrail: Handrail;
    let storageState: BrowserContextOptions["storageState"];

    beforeAll(async () => {
      handrail = await startHandrail({ demo: true, model });
    });
    afterAll(() => handrail.close());

    /** The link works once, so later tests reuse its cookie. */
    async function openConsole() {
      const staff = new ConsolePage(await newPage({ storageState }));
      await staff.page.goto(storageState ? `${handrail.url}/console` : handrail.consoleLink());
      await staff.heading("Queue").waitFor();
      storageState = await staff.page.context().storageState();
      return staff;
    }

    async function openChat() {
      const widget = new WidgetPage(await newPage());
      await widget.page.goto(handrail.url);
      await widget.open();
      return widget;
    }

    async function confirmRefund(email: string, request: string, amount: string) {
      const widget = await openChat();
      await widget.send(request);
      await widget.verify(email, () => handrail.nextCode(email));
      if (!model) await widget.tap("Damaged or faulty");
      expect(await widget.proposal().innerText()).toContain(amount);
      await widget.confirm();
      return widget;
    }

    const entriesOf = async (orderId: string) =>
      (await handrail.staff.ledger()).filter((entry) => entry.orderId === orderId);

    test("a refund above the limit is claimed, answered and paid once, and then the agent goes on", async () => {
      const staff = await openConsole();
      await staff.text(modeLine).waitFor();
      const widget = await confirmRefund(
        "sample-b@example.com",
        "Refund order 2001, the lamp arrived damaged",
        "$129.00",
      );

      await staff.openTicket("$129.00");
      const handoff = await staff.handoff.innerText();
      expect(handoff).toMatch(/Customer id\s+sample-b\s+sample-b@example\.com\s+Verified by mailed code/);
      expect(handoff).toMatch(/Reason\s+Needs approval/);
      expect(handoff).toMatch(/Amount\s+\$129\.00/);
      expect(handoff).toMatch(/Root cause\s+.*lamp.*\$100\.00/i);
      expect(await entriesOf("2001")).toEqual([]);

      await staff.press("Claim");
      await staff.reply("I am sorry about the lamp.");
      await widget.text("I am sorry about the lamp.").waitFor();

      await staff.button("Approve: refund $129.00 on order #2001").dblclick();
      expect(await widget.receipt("Refund issued").innerText()).toContain("$129.00");
      await staff.handoff.getByText("Refund of $129.00 on order #2001 went through").waitFor();
      expect(await staff.button(/^Approve/).count()).toBe(0);
      expect(await entriesOf("2001")).toMatchObject([{ amount: { minor: 12900 }, status: "succeeded" }]);

      await staff.handBack("The lamp is settled.");
      await staff.conversation.getByText("handed the chat back to the agent").waitFor();
      await widget.send("Where is order 2001?");
      const answer = staff.conversation.locator('li:has-text("Where is order 2001?") ~ li[data-author="agent"]');
      const words = await answer.locator(".message-text p", { hasText: "2001" }).first().innerText();
      await widget.transcript.getByText(words).last().waitFor();
    });

    test("once the limit is raised, the next one is automatic", async () => {
      const staff = await openConsole();
      await staff.goTo("Policy");
      await staff.field("Per order limit, USD").fill("200");
      await staff.publish("Fewer approvals");
      await staff.text("Version 3 is live").waitFor();

      const widget = await confirmRefund(
        "sample-c@example.com",
        "Refund order 3001, the pot arrived damaged",
        "$148.00",
      );
      expect(await widget.receipt("Refund issued").innerText()).toContain("$148.00");
      expect(await entriesOf("3001")).toMatchObject([{ status: "succeeded", approvedBy: null, ticketId: null }]);
    });

    test("a reply reaches the customer, a note does not, and the agent answers after a hand-back", async () => {
      const staff = await openConsole();
      const widget = await openChat();
      await widget.askForPerson();
      await staff.openTicket("Unverified visitor");
      expect(await staff.handoff.innerText()).toMatch(/Customer id\s+None\s+Not verified/);

      await staff.press("Claim");
      await staff.queue.getByText("Yours").waitFor();
      await staff.note("For our eyes only");
      await staff.conversation.getByText("For our eyes only").waitFor();
      await staff.reply("Hello, how can I help?");
      await widget.text("Hello, how can I help?").waitFor();
      expect(await widget.transcript.innerText()).not.toContain("For our eyes only");

      await widget.send("<b>Never mind</b>");
      await staff.conversation.getByText("<b>Never mind</b>").waitFor();
      await staff.handBack();
      await widget.send("Where is order 1002?");
      await widget.transcript.getByLabel("Email address").waitFor();
    });
  });
});
