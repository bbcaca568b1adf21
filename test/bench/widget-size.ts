// Usage: npm run bench -- widget-size
import { gzipSync } from "node:zlib";
import { WidgetPage } from "../e2e/widget-page.ts";
import { launchBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";

/** A request still to come would have begun by then. */
const QUIET_MS = 1000;

const handrail = await startHandrail({ demo: true });
const browser = await launchBrowser();
try {
  const widget = new WidgetPage(await browser.newPage({ locale: "en-US" }));
  const files = new Map<string, Promise<number>>();
  widget.page.on("response", (response) => {
    const { pathname } = new URL(response.url());
    if (!pathname.startsWith("/widget")) return;
    files.set(
      pathname,
      response.body().then((body) => gzipSync(body).length),
    );
  });

  async function report(stage: string, limit?: number) {
    await widget.page.waitForTimeout(QUIET_MS);
    const sizes = await Promise.all(files.values());
    const total = sizes.reduce((sum, size) => sum + size, 0);
    const missed = limit !== undefined && (total > limit || total === 0);
    console.log(`${stage}: ${total} bytes gzipped${limit ? `, ${missed ? "OVER" : "within"} ${limit}` : ""}`);
    for (const [index, name] of [...files.keys()].entries()) console.log(`  ${name} ${sizes[index]}`);
    if (missed) process.exitCode = 1;
  }

  await widget.page.goto(handrail.url);
  await widget.launcher.waitFor();
  await report("Before the first click", 3000);
  await widget.launcher.click();
  await widget.composer.waitFor();
  await report("With the chat open", 27_000);
  await widget.send("I need a refund");
  await widget.card("Verify your email").waitFor();
  await report("In mid-conversation");
} finally {
  await browser.close();
  await handrail.close();
}
