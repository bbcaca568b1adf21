import type { Locator, Page } from "playwright-core";

/** The chat widget as a customer meets it: by roles and labels alone. */
export class WidgetPage {
  readonly launcher: Locator;
  readonly panel: Locator;
  readonly transcript: Locator;
  readonly composer: Locator;

  constructor(readonly page: Page) {
    this.launcher = page.getByRole("button", { name: /^(Open|Close) chat$/ });
    this.panel = page.getByRole("dialog", { name: /^Chat with/ });
    this.transcript = this.panel.getByRole("log", { name: "Conversation" });
    this.composer = this.panel.getByRole("textbox", { name: "Message" });
  }

  async open() {
    await this.launcher.or(this.panel).first().waitFor();
    await this.page.evaluate(() => window.Handrail?.("open"));
    await this.panel.waitFor();
  }

  async send(text: string) {
    await this.composer.fill(text);
    await this.composer.press("Enter");
  }

  /** Taps a starter, a choice or a card's button. */
  async tap(name: string | RegExp) {
    await this.transcript.getByRole("button", { name }).click();
  }

  /** `readCode` is called once the code has been asked for. */
  async verify(email: string, readCode: () => Promise<string>) {
    await this.requestCode(email);
    await this.enterCode(await readCode());
    await this.text(`Verified as ${email}`).waitFor();
  }

  async requestCode(email: string) {
    await this.transcript.getByLabel("Email address").fill(email);
    await this.tap("Send code");
    await this.transcript.getByLabel("-digit code").waitFor();
  }

  async enterCode(code: string) {
    await this.transcript.getByLabel("-digit code").fill(code);
    await this.tap(/^Verify$/);
  }

  /** Ticks items in the picker, one unit of each, and goes on. */
  async pickItems(...names: (string | RegExp)[]) {
    for (const name of names) await this.transcript.getByRole("checkbox", { name }).check();
    await this.tap("Continue");
  }

  async confirm() {
    await this.tap(/^Confirm/);
  }

  async askForPerson() {
    await this.panel.getByRole("button", { name: "Talk to a person" }).last().click();
  }

  /** The header's line on who is writing. */
  writer(text: string | RegExp) {
    return this.panel.getByRole("status").filter({ hasText: text });
  }

  /** The latest card of that name. */
  card(name: string | RegExp) {
    return this.transcript.getByRole("group", { name }).last();
  }

  proposal() {
    return this.card(/^Proposal:/);
  }

  /** `title` is as in "Refund issued". */
  receipt(title = "") {
    return this.card(`Receipt: ${title}`);
  }

  /** The latest place in the transcript that shows this text. */
  text(text: string | RegExp) {
    return this.transcript.getByText(text).last();
  }
}
