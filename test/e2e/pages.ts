import { readFileSync } from "node:fs";
import type { Result } from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser } from "../support/browser.ts";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/**
 * Gives a suite one Chromium, and a way to open pages that share no cookies. Pages close after each test, which
 * fails if one of them threw or broke its content security policy.
 */
export function usePages() {
  let browser: Browser;
  const errors: string[] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(15_000);
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (line) => /Content Security|Trusted/.test(line.text()) && errors.push(line.text()));
    return context.newPage();
  };
}

/** What axe-core finds wrong with the page as it stands. */
export async function accessibilityFaults(page: Page) {
  if (await page.evaluate("!window.axe")) await page.evaluate(AXE);
  // Describing every element that passes takes longer than the checks.
  const violations = await page.evaluate<Result[]>(
    `axe.run({ resultTypes: ["violations"] }).then((all) => all.violations)`,
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
