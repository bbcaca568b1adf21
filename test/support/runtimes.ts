// The three ways in which tests run the real product.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Fetch } from "../../server/ports/platform.ts";
import { loadSettings } from "../../server/runtime/config/settings.ts";
import { startServer } from "../../server/runtime/node/server.ts";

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

/** This process's environment, less any real key or setting of whoever runs the tests. */
export function cleanEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|HANDRAIL)_/.test(name)));
}

async function inProcess({ variables, dataDir, port, print, now, fetch }: Launch): Promise<Instance> {
  const log = (level: string, message: string, fields = {}) => {
    const entry = JSON.stringify({ level, message, ...fields }, (_key, value) => value?.stack ?? value);
    print(`${entry}\n`);
  };
  return startServer({ settings: loadSettings(variables), host: "127.0.0.1", port, dataDir, now, fetch, log });
}

/** Runs Node in a process group of its own, so that stopping it leaves no workerd behind. */
function spawnNode(args: string[], options: { env: Record<string, string>; cwd?: string }, print: Launch["print"]) {
  const env = { ...cleanEnvironment(), ...options.env };
  const child = spawn(process.execPath, args, { ...options, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      output += stripVTControlCharacters(chunk);
      print(stripVTControlCharacters(chunk));
    });
  }
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  async function stop(signal: NodeJS.Signals) {
    if (isRunning()) process.kill(-child.pid, signal);
    await closed;
  }
  async function waitFor(pattern: RegExp) {
    const deadline = Date.now() + 50_000;
    while (!pattern.test(output) && isRunning() && Date.now() < deadline) await sleep(20);
    const match = pattern.exec(output);
    if (match) return match[1];
    await stop("SIGKILL");
    throw new Error(`The server never printed ${pattern}:\n${output}`);
  }
  async function linkToken() {
    await waitFor(/Mode {2}/);
    return /\/console\/link#(\S+)/.exec(output)?.[1] ?? null;
  }
  return { stop, waitFor, linkToken };
}

async function childProcess({ variables, dataDir, port, print }: Launch): Promise<Instance> {
  const args = [CLI, "start", "--port", String(port), "--data", dataDir];
  const { stop, waitFor, linkToken } = spawnNode(args, { env: variables, cwd: dataDir }, print);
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
  const { stop, waitFor, linkToken } = spawnNode(args, { env }, print);
  const url = await waitFor(/Ready on (http\S+)\n/);
  const health = await fetch(`${url}/healthz`);
  const reply = await health.text();
  if (health.ok) return { url, linkToken: await linkToken(), stop };
  await stop("SIGKILL");
  throw new Error(reply);
}

export const RUNTIMES = { node: inProcess, process: childProcess, cloudflare: wranglerDev };
