import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { send, succeeded } from "../http.ts";
import type { Instance, Launch } from "../runtimes.ts";
import { startWorkerd } from "./start-workerd.ts";

const MODULES = { "entry.js": "test/support/workerd/movable-clock.js", "worker.js": "dist/cloudflare/worker.js" };
const OBJECTS = { SHOP: "ShopObject", CONVERSATIONS: "ConversationObject", DEMO: "DemoObject" };

/** The bundle that `wrangler deploy` uploads, behind an entry that lets a test move its clock. */
export async function builtWorker({ variables, dataDir, port, print, now, fetch }: Launch): Promise<Instance> {
  if (fetch) throw new Error("A test that replaces fetch runs on Node only");
  const offset = () => now() - Date.now();
  const { url, linkToken, stop } = await startWorkerd({
    modules: MODULES,
    objects: OBJECTS,
    variables: { ...variables, TEST_CLOCK_OFFSET: String(offset()) },
    dataDir,
    port,
    print,
  });
  const health = await send("GET", `${url}/healthz`);
  if (health.status !== 200) {
    await stop();
    throw new Error(health.body.error?.message ?? health.body);
  }

  function storedIds(binding: keyof typeof OBJECTS) {
    const folder = join(dataDir, "objects", OBJECTS[binding]);
    const files = existsSync(folder) ? readdirSync(folder) : [];
    return files.flatMap((name) => /^([0-9a-f]{64})\.sqlite$/.exec(name)?.[1] ?? []);
  }
  let stopped = false;
  async function fireDue() {
    // The next start takes the clock as it then stands.
    if (stopped) return;
    const objects = { SHOP: storedIds("SHOP"), CONVERSATIONS: storedIds("CONVERSATIONS") };
    await succeeded(send("POST", `${url}/test-clock`, { offset: offset(), objects }));
  }
  return {
    url,
    linkToken: await linkToken(),
    fireDue,
    stop() {
      stopped = true;
      return stop();
    },
  };
}
