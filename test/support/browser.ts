import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, it } from "vitest";

// The headless shell comes first, as it opens a page in less than half the time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const MISSING = "Chromium was not found on PATH or at CHROMIUM_PATH";

const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
const executablePath = (process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : onPath).find(existsSync);

/** `describe` for tests that need Chromium. Without it they are skipped with a notice, and in CI they fail. */
export function describeInBrowser(name: string, suite: () => void) {
  if (executablePath) return describe(name, suite);
  if (process.env.CI) {
    return it(name, () => {
      throw new Error(`${MISSING}, and CI may not skip browser tests`);
    });
  }
  process.stderr.write(`Skipped the browser tests "${name}": ${MISSING}.\n`);
  return describe.skip(name, suite);
}

/** The caller closes it. */
export function launchBrowser() {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
