import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { join, PASSWORD } from "../support/team.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

const [FIRST, SECOND] = ["first@example.com", "second@example.com"];

describeInBrowser("typed work", () => {
  const newPage = usePages();
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail();
    for (const email of [FIRST, SECOND]) await join(handrail, "admin", { email });
  });
  afterAll(() => handrail.close());

  async function open(path, email = FIRST) {
    const staff = new ConsolePage(await newPage());
    await staff.page.goto(handrail.url + path);
    await staff.signIn(email, PASSWORD);
    await staff.button("Sign out").waitFor();
    return staff;
  }
  async function secondTab({ page }) {
    const tab = new ConsolePage(await page.context().newPage());
    await tab.page.goto(page.url());
    return tab;
  }
  const holds = (staff, label, value) =>
    expect.poll(() => staff.field(label).inputValue(), { timeout: 15_000 }).toBe(value);
  const live = async () => (await handrail.staff.get("/v1/policy")).body.policy;

  test("a form's text outlasts a reload and a sign-in, in every tab, and no other member sees it", async () => {
    const staff = await open("/console/saved-replies");
    await staff.press("New reply");
    await staff.field("Text").fill("Half a thought");
    await staff.press("Save");
    expect(await staff.issueAt("Title")).toBe("Must not be blank");
    await staff.field("Title").fill("Thanks");
    await staff.text("Nothing was saved").waitFor({ state: "detached" });

    const tab = await secondTab(staff);
    await tab.press("New reply");
    await tab.press("Discard it");
    await holds(staff, "Text", "");
    await tab.press("Undo");
    await holds(staff, "Text", "Half a thought");

    await staff.field("Title").focus();
    await staff.page.context().clearCookies();
    // Enter saves, unless a read in the background has already found the sign-in ended.
    await staff.page.keyboard.press("Enter");
    await staff.signIn(SECOND, PASSWORD);
    await tab.press("New reply");
    expect(await tab.field("Text").inputValue()).toBe("");
    await tab.page.close();

    await staff.press("Sign out");
    await staff.signIn(FIRST, PASSWORD);
    await staff.goTo("Saved replies");
    await staff.press("New reply");
    await staff.text("This is what you typed earlier").waitFor();
    await staff.press("Save");
    await staff.heading("Thanks").waitFor();
    await staff.press("New reply");
    expect(await staff.field("Text").inputValue()).toBe("");
    expect(await staff.text("This is what you typed earlier").count()).toBe(0);
  });

  test("two tabs keep one draft, Discard is undone, and a colleague's rule stays unless it is chosen away", async () => {
    const staff = await open("/console/policy");
    const tab = await secondTab(staff);
    await tab.field("Days after delivery").waitFor();
    await staff.press("Add a rule");
    await staff.field("Name").fill("Gifts");
    await staff.field("Item tags").fill("gift");
    await tab.press("Delete Final sale");
    await tab.field("Days after delivery").fill("14");
    await holds(staff, "Days after delivery", "14");
    await tab.heading("Gifts").waitFor();

    await staff.press("Discard");
    await holds(tab, "Days after delivery", "30");
    await staff.press("Undo discard");
    await holds(tab, "Days after delivery", "14");
    await tab.page.close();

    const [faults, finalSale, ...others] = (await live()).refunds.rules;
    const rules = [
      faults,
      { ...finalSale, then: "review" },
      ...others,
      { name: "Sets", when: { tags: ["set"] }, then: "deny" },
    ];
    const { version } = await handrail.staff.changePolicy({ refunds: { windowDays: 60, rules } });
    await staff.press("Review and publish");
    const choice = (name) => staff.dialog.getByRole("group", { name });
    await choice("Refund window").getByLabel("Keep mine").check();
    expect(await staff.button(`Apply my changes to version ${version}`).isDisabled()).toBe(true);
    await choice("Rule “Final sale”").getByLabel(`Keep version ${version}'s`).check();
    expect(await accessibilityFaults(staff.page)).toEqual([]);
    await staff.press(`Apply my changes to version ${version}`);
    await staff.text("Your draft began from version").waitFor({ state: "detached" });
    await staff.press("Publish");
    await staff.text(`Version ${version + 1} is live`).waitFor();
    expect((await live()).refunds).toMatchObject({ windowDays: 14, rules: [...rules, { name: "Gifts" }] });
    const stored = async () => (await staff.page.request.get(`${handrail.url}/v1/policy/draft`)).json();
    await expect.poll(stored).toEqual({ draft: null });
  });

  test("edits that the server has not taken outlast a reload, as does YAML with a fault", async () => {
    const staff = await open("/console/policy?tab=yaml", SECOND);
    const { page } = staff;
    const tab = (name) => page.getByRole("navigation", { name: "Parts of the policy" }).getByText(name).click();
    async function retype(old, typed) {
      const yaml = staff.field("The policy as YAML");
      const at = (await yaml.inputValue()).indexOf(old);
      await yaml.evaluate((box, [start, end]) => box.setSelectionRange(start, end), [at, at + old.length]);
      await yaml.focus();
      await page.keyboard.insertText(typed);
    }
    await retype("position: right", "position: lef");
    await tab("Assistant");
    await page.route("**/v1/policy/draft", (route) => route.abort());
    await staff.field("Tone").fill("Warm");
    await staff.text("Your latest edits are only in this tab").waitFor();
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await holds(staff, "Tone", "Warm");
    await staff.text("Your latest edits are only in this tab").waitFor();
    await page.unrouteAll();

    await staff.text("is not in your draft yet").waitFor();
    await tab("YAML");
    await staff.press("Go back to the draft");
    expect(await staff.field("The policy as YAML").inputValue()).toContain("position: right");
    await staff.press("Undo");
    await retype("position: lef", "position: left");
    await expect
      .poll(() => staff.field("The policy as YAML").inputValue(), { timeout: 15_000 })
      .toContain("tone: Warm");
    await staff.text("Your latest edits are only in this tab").waitFor({ state: "detached" });
    await staff.publish();
    await staff.text(/^Version \d+ is live/).waitFor();
    expect(await live()).toMatchObject({ tone: "Warm", widget: { position: "left" } });
  });
});
