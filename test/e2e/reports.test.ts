import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

describeInBrowser("reports and the ledger", () => {
  const newPage = usePages();

  test("show the demo's history, and follow a period and a filter", async ({ onTestFinished }) => {
    const handrail = await startHandrail({ demo: true });
    onTestFinished(handrail.close);
    const staff = new ConsolePage(await newPage());
    const { page } = staff;
    await page.goto(handrail.consoleLink());
    await staff.goTo("Reports");
    await page.getByRole("link", { name: "7 days" }).click();
    await expect
      .poll(() =>
        page
          .getByRole("img", { name: /^Chats each day/ })
          .locator("g")
          .count(),
      )
      .toBe(7);
    await staff.text("Show as a table").click();
    expect(
      await page
        .getByRole("table", { name: /^Chats each day/ })
        .getByRole("row")
        .count(),
    ).toBe(8);
    expect(await accessibilityFaults(page)).toEqual([]);

    await staff.goTo("Ledger");
    await page.getByRole("table", { name: "Ledger entries" }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await staff.field("Status").selectOption("failed");
    await staff.text("No entry matches").waitFor();
    expect(await page.getByRole("link", { name: "Export CSV" }).getAttribute("href")).toBe(
      "/v1/ledger.csv?status=failed",
    );
  });
});
