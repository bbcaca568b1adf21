import { expect, test } from "vitest";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

describeInBrowser("the demo's inbox", () => {
  const newPage = usePages();

  async function visit(handrail, device = {}) {
    const page = await newPage(device);
    await page.goto(handrail.url);
    const inbox = page.getByRole("region", { name: "Sample inbox" });
    await inbox.getByRole("button", { name: "Write a mail" }).click();
    const form = page.getByRole("dialog", { name: "Mail to" });
    return { page, inbox, form, send: () => form.getByRole("button", { name: "Send mail" }).click() };
  }

  test("with no model, a mail and its photo reach staff, and a reply joins the same ticket", async ({
    onTestFinished,
  }) => {
    const handrail = await startHandrail({ demo: true });
    onTestFinished(handrail.close);
    const { page, inbox, form, send } = await visit(handrail, PHONE);
    expect(await accessibilityFaults(page)).toEqual([]);
    const own = { name: "note.txt", mimeType: "text/plain", buffer: Buffer.from("No photo") };
    await form.getByLabel("a file of your own").setInputFiles(own);
    await form.getByLabel("Attach a photo").check();
    await page.route("**/demo/mail", (route) => route.abort(), { times: 1 });
    await send();
    await form.getByRole("alert").getByText("could not be sent").waitFor();
    await send();
    await form.waitFor({ state: "hidden" });

    const ticket = await until(
      async () => (await handrail.staff.tickets()).find(({ mail }) => mail?.address === "sample-a@example.com"),
      () => "the mail's ticket",
    );
    expect(ticket.handoff.customer).toMatchObject({ verifiedBy: "dmarc" });
    expect(ticket.handoff.evidence).toContainEqual(expect.objectContaining({ kind: "photo" }));
    await handrail.staff.act(ticket.id, "reply", { text: "123456" });

    await inbox.getByText("Re: Order 1001").first().click();
    await inbox.getByText("123456").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await inbox.getByRole("button", { name: "Reply" }).first().click();
    await form.getByLabel("Message").fill("Danke schön!");
    await send();
    await form.waitFor({ state: "hidden" });
    const { items } = await succeeded(handrail.staff.get(`/v1/conversations/${ticket.conversationId}/mail`));
    expect(items.at(-1)).toMatchObject({ text: "Danke schön!", state: "taken" });
  });

  test("with a model, the links in the answers lead from an unproved mail to a refund", async ({ onTestFinished }) => {
    const handrail = await startHandrail({ demo: true, model: shopAssistant, policy: { mail: "answer" } });
    onTestFinished(handrail.close);
    const { page, inbox, form, send } = await visit(handrail);
    await form.getByLabel("DMARC").uncheck();
    await send();

    for (const path of ["/verify", "/confirm"]) {
      const mail = inbox.getByRole("listitem").filter({ hasText: path });
      await mail.getByText("Re: Order 1001").click();
      const opened = page.context().waitForEvent("page");
      await mail.getByRole("link", { name: path }).click();
      await (await opened).getByRole("button").first().click();
      await page.bringToFront();
    }
    await expect
      .poll(async () => (await succeeded(handrail.staff.get("/v1/ledger"))).items[0], { timeout: 15_000 })
      .toMatchObject({ orderId: "1001", amount: { minor: 4800 }, status: "succeeded" });
  });
});
