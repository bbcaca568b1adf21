import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser } from "../support/browser.ts";
import { until } from "../support/http.ts";
import { startWithMail } from "../support/mails.ts";
import { sampleOrder } from "../support/orders.ts";
import { heicPhoto, phonePhoto } from "../support/photos.ts";
import { refundCall } from "../support/scripted-shop.ts";
import { join } from "../support/team.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const ANSWER = "Our mugs are safe in the dishwasher.";

/** The console also reads again by itself, so the fault lasts until "Try again" is pressed. `held` delays it. */
async function failUntilRetried(page: Page, url: RegExp, held?: Promise<void>) {
  const listen = `addEventListener("click", ({ target }) => { window.retried ||= target.textContent === "Try again" }, true)`;
  await Promise.all([page.addInitScript(listen), page.evaluate(listen)]);
  await page.route(url, async (route) => {
    await held;
    const isOver = await page.evaluate("window.retried").catch(() => false);
    await (isOver ? route.continue() : route.fulfill({ status: 503 })).catch(() => {});
  });
}

describeInBrowser("mail in the console", () => {
  const newPage = usePages();
  let handrail: Awaited<ReturnType<typeof startWithMail>>;
  let member: Awaited<ReturnType<typeof join>>;
  beforeAll(async () => {
    handrail = await startWithMail({
      model: { route: () => routeTo("refunds"), respond: () => text(ANSWER) },
      policy: { secondLook: false },
      config: { publicUrl: "https://help.example.com" },
    });
    member = await join(handrail, "admin", { name: "Sample Member" });
  });
  afterAll(() => handrail.close());

  async function open(path: string, device = {}) {
    const staff = new ConsolePage(await newPage(device));
    const [name, value] = member.headers.cookie.split("=");
    await staff.page.context().addCookies([{ name, value, url: handrail.url }]);
    await staff.page.goto(`${handrail.url}/console${path}`);
    return staff;
  }

  async function ticketFor(letter, device = {}) {
    const { conversationId } = await handrail.post(letter);
    const ticket = await handrail.ticketIn(conversationId);
    const staff = await open(`/tickets/${ticket.id}`, device);
    await staff.handoff.waitFor();
    return { staff, ticket, conversationId };
  }

  const mailsTo = (address: string) => handrail.sent.mails.filter(({ to }) => to.includes(address));
  const mailWith = (address: string, words: string) =>
    until(
      () => mailsTo(address).find((mail) => mail.text.includes(words)),
      () => `a mail with "${words}"`,
    );

  async function expectSound({ page }: ConsolePage, name: string) {
    expect(await accessibilityFaults(page), name).toEqual([]);
    const overflow = await page.evaluate(() =>
      [...document.querySelectorAll("html, .page-scroll")].some((box) => box.scrollWidth > box.clientWidth),
    );
    expect(overflow, name).toBe(false);
  }

  test("the page of set-aside mail says that it is loading, that it failed, and that there is none", async () => {
    const staff = await open("/account", PHONE);
    let answer: () => void;
    await failUntilRetried(
      staff.page,
      /\/v1\/mail\/set-aside/,
      new Promise((resolve) => {
        answer = resolve;
      }),
    );
    await staff.goTo("Set-aside mail");
    await staff.page.getByRole("status", { name: "Loading" }).waitFor();
    answer();
    await staff.text("This could not be loaded").waitFor();
    await staff.press("Try again");
    await staff.text("No mail is set aside").waitFor();
    await expectSound(staff, "none set aside");
  });

  test("a mail's words stay text, its files are downloads, and its draft goes out in one tap", async () => {
    const order = sampleOrder({ id: "9001", email: "sample.files@example.com" });
    handrail.orderApi.orders.push(order);
    handrail.model.script(refundCall(order.id));
    const markup = '<img src="/remote.png"> [a link](https://example.com)';
    const { staff } = await ticketFor({
      from: order.email,
      dmarc: "pass",
      subject: "<b>Broken</b> mug",
      text: `One mug broke. ${markup}\n\nOn Mon, 28 Dec 2026 at 10:00, Shop <help@example.com> wrote:\n> Your order has shipped`,
      files: [
        { name: "IMG_1.jpg", type: "image/jpeg", bytes: phonePhoto({ size: 1_500_000, orientation: 6 }) },
        { name: "IMG_2.heic", type: "image/heic", bytes: heicPhoto() },
        { name: "invoice.html", type: "text/html", bytes: Buffer.from("<script>alert(1)</script>") },
      ],
    });
    const { page, conversation } = staff;
    await staff.queue.getByRole("link").filter({ hasText: "Draft reply" }).getByText("Mail", { exact: true }).waitFor();
    await staff.handoff.getByText("Sender proved").waitFor();
    await conversation.getByText("<b>Broken</b> mug").waitFor();
    await conversation.getByText(`One mug broke. ${markup}`, { exact: true }).waitFor();
    await conversation.getByText("Original").click();
    await conversation.getByText("> Your order has shipped").waitFor();

    await conversation.getByText("This browser cannot show the photo.").waitFor();
    const photo = conversation.getByRole("img");
    await expect.poll(() => photo.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(3024);
    const files = conversation.getByRole("list", { name: "Attachments" }).getByRole("link");
    expect(await files.allInnerTexts()).toEqual(["invoice.html"]);
    const [download] = await Promise.all([page.waitForEvent("download"), files.click()]);
    expect(download.suggestedFilename()).toBe("invoice.html");
    expect(readFileSync(await download.path(), "utf8")).toBe("<script>alert(1)</script>");
    await expectSound(staff, "a draft");

    expect(mailsTo(order.email)).toEqual([]);
    await staff.press("Send draft");
    expect((await mailWith(order.email, "You get back: $20.00")).text).toContain("/confirm?");
    await staff.heading("Draft reply").waitFor({ state: "detached" });

    await staff.goTo("Conversations");
    await page.getByRole("list", { name: "Chats" }).getByText("Mail", { exact: true }).click();
    await conversation.getByText("<b>Broken</b> mug").waitFor();
    await expectSound(staff, "a chat");
  });

  test("on a phone, an edit outlasts a reload and is sent in the draft's place", async () => {
    const from = "sample.with.a.rather.long.address.of.their.own@subdomain.example.com";
    const { staff } = await ticketFor({ from, text: "Can the mugs go in the dishwasher?" }, PHONE);
    await staff.handoff.getByText("Sender not proved").waitFor();
    await staff.press("Edit");
    expect(await staff.field("Your reply").inputValue()).toBe(ANSWER);
    await staff.field("Your reply").fill("Yes, on the top rack.");
    await staff.page.reload();
    await staff.button("Send my version").waitFor();
    await expectSound(staff, "an edit");
    await staff.press("Send my version");
    expect((await mailWith(from, "Yes, on the top rack.")).text).not.toContain(ANSWER);
  });

  test("an edit is kept when the customer writes again, and says that the draft is newer", async () => {
    const letter = { from: "sample.again@example.com", messageId: "<first@sender.example>" };
    const { staff } = await ticketFor(letter);
    await staff.press("Edit");
    await staff.field("Your reply").fill("Half an answer");
    handrail.model.script(text("The teapots are too."));
    await handrail.post({ from: letter.from, text: "And the teapots?", headers: { "In-Reply-To": letter.messageId } });
    await staff.text("There is a newer draft").waitFor();
    await staff.text("The teapots are too.").waitFor();
    expect(await staff.field("Your reply").inputValue()).toBe("Half an answer");
    await expect
      .poll(() => staff.heading("In answer to").locator("~ p").allInnerTexts())
      .toEqual(["Hello", "And the teapots?"]);
    await staff.press("Undo");
    await staff.press("Send draft");
    await mailWith(letter.from, "The teapots are too.");
    await staff.text("None. The draft was sent.").waitFor();
  });

  test("a conversation leads to its draft, and whoever is too late to send it learns who was first", async () => {
    const { conversationId } = await handrail.post({ from: "sample.late@example.com" });
    const { id } = await handrail.ticketIn(conversationId);
    const staff = await open(`/chats/${conversationId}`);
    const link = staff.page.getByRole("link", { name: "Read the draft on ticket" });
    await link.waitFor();
    expect(await staff.button("Take over").count()).toBe(0);
    await link.click();
    await staff.page.route("**/draft/send", async (route) => {
      await handrail.staff.act(id, "draft/send", route.request().postDataJSON());
      await route.continue();
    });
    await staff.press("Send draft");
    await staff.text("Support team has already sent this draft.").waitFor();
    await mailWith("sample.late@example.com", ANSWER);
    expect(mailsTo("sample.late@example.com")).toHaveLength(1);
  });

  test("handing a draft back says that the agent writes anew, and it does", async () => {
    const { staff, conversationId } = await ticketFor({ from: "sample.anew@example.com" });
    await staff.button("Send draft").waitFor();
    handrail.model.script(text("A shorter answer."));
    await staff.press("Hand back");
    await staff.dialog.getByText("It writes a new reply in place of the draft.").waitFor();
    await staff.dialog.getByRole("button", { name: "Hand back" }).click();
    await expect.poll(() => handrail.tickets(conversationId)).toHaveLength(2);
    await staff.openTicket("sample.anew@example.com");
    await staff.text("A shorter answer.").waitFor();
  });

  test("a ticket that a mail brings back opens on that mail, until it is answered", async () => {
    const from = "sample.back@example.com";
    const { staff, ticket } = await ticketFor({ from, text: "Do you engrave?" });
    await handrail.staff.act(ticket.id, "reply", { text: "We engrave." });
    await handrail.staff.act(ticket.id, "resolve");
    await handrail.post({ from, to: (await mailWith(from, "We engrave.")).reply_to, text: "In gold too?" });
    const card = staff.heading("New since the last answer");
    await card.waitFor();
    expect(await staff.page.locator(".draft-asked").allInnerTexts()).toEqual(["In gold too?"]);
    await staff.queue.getByText("A mail has come since the ticket was resolved.").waitFor();
    await expectSound(staff, "a new mail");
    await handrail.staff.act(ticket.id, "reply", { text: "In gold too." });
    await card.waitFor({ state: "detached" });
  });

  test("the queue tells drafts apart, and an edit outlasts a draft that a colleague has sent", async () => {
    const letter = { from: '"Sample <b>Name</b>" <sample.race@example.com>', subject: "Saucers", text: "Any saucers?" };
    const { staff, ticket } = await ticketFor(letter);
    await staff.page.getByLabel("Filter by handoff").selectOption("Draft reply");
    await staff.queue.getByRole("link").filter({ hasText: "Saucers" }).getByText("Any saucers?").waitFor();
    await staff.conversation.getByText("Name given: Sample <b>Name</b>").waitFor();
    await staff.page.getByLabel("Filter by handoff").selectOption("Needs approval");
    await staff.queue.getByText("Any saucers?").waitFor({ state: "detached" });

    await staff.press("Edit");
    await staff.field("Your reply").fill("A long answer about saucers");
    const { draft } = await handrail.get(`/v1/tickets/${ticket.id}/draft`);
    await handrail.staff.act(ticket.id, "draft/send", { id: draft.id });
    await staff.heading("Your edit was not sent").waitFor();
    await staff.text("A long answer about saucers").waitFor();
    await expectSound(staff, "an unsent edit");
    await staff.press("Delete my edit");
    await staff.heading("Your edit was not sent").waitFor({ state: "detached" });
  });

  test("Resolve asks before it drops a draft, and a mail with no sender offers no reply", async () => {
    const { staff } = await ticketFor({ from: "sample.spam@example.com" }, PHONE);
    await staff.button("Send draft").waitFor();
    await staff.press("Resolve");
    await staff.dialog.getByText("The draft has not been sent.").waitFor();
    await staff.press("Close and send nothing");
    await staff.button("Reopen").waitFor();

    const nameless = (await ticketFor("no headers at all")).staff;
    await nameless.handoff.getByText("Mail for staff").waitFor();
    await nameless.text("It cannot be answered from here.").waitFor();
    await nameless.field("Note for staff").waitFor();
    expect(await nameless.page.getByRole("radio", { name: "Reply" }).count()).toBe(0);
    expect(await nameless.button("Ask to verify").count()).toBe(0);
  });

  test("after a discard staff reply in paragraphs, and a bounce and an unproved mail show on the ticket", async () => {
    const from = "sample.reply@example.com";
    const { staff } = await ticketFor({ from, dmarc: "pass", text: "Do you ship to Iceland?" });
    await staff.press("Discard");
    await staff.heading("Draft reply").waitFor({ state: "detached" });
    await staff.text(`Your reply is mailed to ${from}.`).waitFor();
    const box = staff.field("Reply to the customer");
    await box.fill("Hello,");
    await box.press("Enter");
    await box.pressSequentially("we do.");
    await box.press("Control+Enter");
    const sent = await mailWith(from, "Hello,\nwe do.");
    expect(mailsTo(from)).toHaveLength(1);

    await handrail.post({ from, to: sent.reply_to, text: "Send it to my new address." });
    const held = staff.conversation.getByRole("listitem").filter({ hasText: "Send it to my new address." });
    await held.getByText("Only staff see this").waitFor();
    await held.getByText("Sender not proved").waitFor();
    await staff.queue.getByText("A mail has come that only staff can read.").waitFor();
    await staff.press("Show it in the conversation");
    expect(await staff.page.locator(":focus").innerText()).toContain("Send it to my new address.");

    await handrail.post({
      from: "mailer-daemon@example.com",
      subject: "Undelivered Mail",
      headers: { "X-Failed-Recipients": from, "In-Reply-To": sent.headers["Message-ID"] },
      text: `${from}\n550 5.1.1 User unknown\n\nMessage-ID: ${sent.headers["Message-ID"]}`,
    });
    await staff.page.getByRole("alert").filter({ hasText: "Bounced." }).first().waitFor();
    await expectSound(staff, "a bounce");
  });

  test("a forged mail says so, and a failed read can be tried again", async () => {
    const { staff } = await ticketFor({ from: "sample.forged@example.com", dmarc: "fail" }, PHONE);
    await staff.handoff.getByText("May be forged", { exact: true }).waitFor();
    await failUntilRetried(staff.page, /\/(mail|draft)$/);
    await staff.page.reload();
    await staff.text("Attachments and originals could not be loaded.").waitFor();
    await staff.text("A draft may be waiting").waitFor();
    await expectSound(staff, "a failed read");
    await staff.conversation.getByRole("button", { name: "Try again" }).click();
    await staff.conversation.getByText("failed DMARC").first().waitFor();
  });

  test("a ticket that goes on by mail still shows the chat that it began in", async () => {
    const from = "sample.contact@example.com";
    const chat = await handrail.chat();
    await chat.escalate();
    await chat.say("Do you wrap gifts?");
    await chat.http.post("/contact", { email: from });
    const { id } = await handrail.staff.ticketOf(chat.id);
    await handrail.staff.act(id, "reply", { text: "We do wrap them." });
    await handrail.advanceClock(60_000);
    const news = await mailWith(from, "");
    await handrail.post({ from, to: news.reply_to, text: "In red, please." });

    const staff = await open(`/tickets/${id}`);
    await staff.page.getByRole("region", { name: "Earlier chat" }).getByText("Do you wrap gifts?").waitFor();
    await staff.conversation.getByText("In red, please.").waitFor();
    await staff.text(`Your reply is mailed to ${from}.`).waitFor();
    await expectSound(staff, "an earlier chat");
  });

  test("mail that was set aside is restored to the queue", async () => {
    const headers = { "Auto-Submitted": "auto-replied" };
    await handrail.post({ from: "sample.away@example.com", subject: "My parcel", text: "It never came.", headers });
    const staff = await open("/set-aside", PHONE);
    const row = staff.page.getByRole("listitem").filter({ hasText: "It never came." });
    await row.getByText("This is an automatic reply.").waitFor();
    await expectSound(staff, "set aside");
    await row.getByRole("button", { name: "Restore" }).click();
    await staff.conversation.getByText("It never came.").waitFor();

    await staff.goTo("Set-aside mail");
    await staff.page.getByRole("status", { name: "Loading" }).waitFor({ state: "detached" });
    expect(await row.count()).toBe(0);
  });

  test("a member has new tickets mailed to them, and an admin chooses who answers under what name", async () => {
    const staff = await open("/account");
    await staff.field("Mail me new tickets").click();
    await staff.text("New tickets will be mailed to you").waitFor();
    await staff.page.reload();
    expect(await staff.field("Mail me new tickets").isChecked()).toBe(true);
    await expectSound(staff, "the account");

    await staff.goTo("Policy");
    await staff.page.getByRole("link", { name: "Mail", exact: true }).click();
    await staff.page.getByRole("radio", { name: /^The agent answers/ }).check();
    await staff.field("Your shop's name").fill("Sample Mugs");
    expect(await staff.text("No model is set up").count()).toBe(0);
    await expectSound(staff, "the policy");
    await staff.press("Review and publish");
    await staff.dialog.getByText("Who answers mail").waitFor();
    await staff.press("Publish");
    await staff.dialog.waitFor({ state: "detached" });
    await handrail.post({ from: "sample.answered@example.com" });
    expect((await mailWith("sample.answered@example.com", ANSWER)).from).toContain("Sample Mugs");
  });
});
