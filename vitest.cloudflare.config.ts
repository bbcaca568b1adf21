import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

/** Browsers, the command line, the library, IMAP, Node's stored files, and tests that choose their runtimes themselves. */
const NOT_REPEATED = /^test\/(e2e|cli|eval|fixtures|library|mail-servers|runtime|stand-ins)\//;

const overHttp = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name}`)
  .filter((file) => file.endsWith(".test.ts") && !NOT_REPEATED.test(file))
  .filter((file) => /\b(startHandrail|startWithMail|useScriptedShop|useOwnShop)\(/.test(readFileSync(file, "utf8")));

// The tests of `npm test` that drive the product over HTTP, again, with the built Worker in place of the Node server.
export default defineConfig({
  test: {
    ...base.test,
    include: [
      ...overHttp,
      "test/runtime/{crash,killed-turn,platform,shop-boundary}.test.ts",
      "test/e2e/demo-books.test.ts",
    ],
    env: { TEST_RUNTIME: "workerd" },
  },
});
