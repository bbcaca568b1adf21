// The ways in which tests run the real product.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Fetch, Log } from "../../server/ports/platform.ts";
import { loadSettings } from "../../server/runtime/config/settings.ts";
import { logLine } from "../../server/runtime/log.ts";
import { startServer } from "../../server/runtime/node/server.ts";
import { spawnServer } from "./spawn-server.ts";
import { builtWorker } from "./workerd/built-worker.ts";

export { cleanEnvironment } from "./spawn-server.ts";

export const CLI = join(import.meta.dirname, "../../dist/node/cli.js");

export interface Launch {
  variables: Record<string, string>;
  dataDir: string;
  port: number;
  /** Receives all that the server prints or logs. */
  print(text: string): void;
  now(): number;
  fetch?: Fetch;
}

export interface Instance {
  url: string;
  linkToken: string | null;
  fireDue?(): Promise<void>;
  stop(signal: NodeJS.Signals): Promise<void>;
}

async function inProcess({ variables, dataDir, port, print, now, fetch }: Launch): Promise<Instance> {
  const log: Log = (...entry) => print(`${logLine(...entry)}\n`);
  return startServer({ settings: loadSettings(variables), host: "127.0.0.1", port, dataDir, now, fetch, log });
}

async function childProcess({ variables, dataDir, port, print }: Launch): Promise<Instance> {
  const args = [CLI, "start", "--port", String(port), "--data", dataDir];
  const { stop, waitFor, linkToken } = spawnServer(
    [process.execPath, ...args],
    { env: variables, cwd: dataDir },
    print,
  );
  return { url: await waitFor(/ at (http\S+)\n/), linkToken: await linkToken(), stop };
}

async function wranglerDev({ variables, dataDir, port, print }: Launch): Promise<Instance> {
  // Naming a file keeps Wrangler from reading a developer's own .dev.vars.
  const noVariables = join(dataDir, "empty.env");
  writeFileSync(noVariables, "");
  const args = [
    ...["node_modules/wrangler/wrangler-dist/cli.js", "dev", "--port", String(port), "--inspector-port", "0"],
    ...["--persist-to", dataDir, "--env-file", noVariables],
    ...Object.entries(variables).flatMap(([name, value]) => ["--var", `${name}:${value}`]),
  ];
  // Wrangler's banner looks for updates, and it would download sample values for `request.cf`.
  const env = {
    WRANGLER_HIDE_BANNER: "true",
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
    WRANGLER_LOG_PATH: join(dataDir, "logs"),
    WRANGLER_REGISTRY_PATH: join(dataDir, "registry"),
  };
  const { stop, waitFor, linkToken } = spawnServer([process.execPath, ...args], { env }, print);
  const url = await waitFor(/Ready on (http\S+)\n/);
  const health = await fetch(`${url}/healthz`);
  const reply = await health.text();
  if (health.ok) return { url, linkToken: await linkToken(), stop };
  await stop("SIGKILL");
  throw new Error(reply);
}

export const RUNTIMES = { node: inProcess, process: childProcess, cloudflare: wranglerDev, workerd: builtWorker };

/** True under `npm run test:cloudflare`, where a test that names no runtime gets the built Worker. */
export const onWorkerd = process.env.TEST_RUNTIME === "workerd";

/** For the few tests that `npm test` also runs under `wrangler dev`. */
export const BOTH_RUNTIMES: (keyof typeof RUNTIMES)[] = onWorkerd ? ["workerd"] : ["node", "cloudflare"];
