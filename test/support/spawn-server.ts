import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";

/** This process's environment, less any real key or setting of whoever runs the tests. */
export function cleanEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|HANDRAIL)_/.test(name)));
}

/** Runs a program in a process group of its own, so that stopping it leaves no workerd behind. */
export function spawnServer(
  [command, ...args]: string[],
  options: { env: Record<string, string>; cwd?: string },
  print: (text: string) => void,
) {
  const env = { ...cleanEnvironment(), ...options.env };
  const child = spawn(command, args, { ...options, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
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
