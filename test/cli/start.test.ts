import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { startHandrail } from "../support/handrail.ts";
import { until } from "../support/http.ts";
import { CLI, cleanEnvironment } from "../support/runtimes.ts";

const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args: string[]) =>
  spawnSync(process.execPath, [CLI, ...args], {
    cwd: folder,
    env: cleanEnvironment(),
    encoding: "utf8",
    timeout: 20_000,
  });

describe("the handrail command", () => {
  it("explains itself", () => {
    expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--config FILE") });
  });

  it.each([
    [["stop"], 'There is no command "stop"'],
    [["start", "--prot", "1"], "Unknown option '--prot'"],
    [["start", "--port", "http"], "--port must be a number"],
    [["start", "--config", "none.yaml"], "none.yaml does not exist"],
  ])("refuses %j with no stack", (args, message) => {
    const { status, stderr } = run(...args);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toContain("    at ");
  });

  it("reads handrail.yaml, and names the line and field of a fault", ({ onTestFinished }) => {
    writeFileSync(join(folder, "handrail.yaml"), "# A shop\npublicUrl: help.example.com\n");
    onTestFinished(() => rmSync(join(folder, "handrail.yaml")));
    const stderr = "handrail.yaml, line 2: publicUrl: Must be an http or https address\n";
    expect(run("start")).toMatchObject({ status: 1, stderr });
  });

  it("says when the port is taken", async ({ onTestFinished }) => {
    const other = await startHandrail();
    onTestFinished(other.close);
    const { port } = new URL(other.url);
    expect(run("start", "--port", port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
  });

  it("serves the demo by npm start, says how to go on, and stops when npm is told to", async ({ onTestFinished }) => {
    const args = ["start", "--", "--port", "0", "--data", join(folder, "demo")];
    const npm = spawn("npm", args, { env: { ...cleanEnvironment(), HANDRAIL_CONFIG: "demo: true" } });
    onTestFinished(() => void npm.kill());
    let output = "";
    npm.stdout.on("data", (chunk) => {
      output += chunk;
    });
    await until(
      () => output.includes("ANTHROPIC_API_KEY"),
      () => `the welcome in ${output}`,
      25_000,
    );
    expect(output).toMatch(/\/console\/link#\S{40}.*Guided/s);
    const [, url] = /Demo shop +(\S+)/.exec(output);
    expect((await fetch(url)).status).toBe(200);

    npm.kill("SIGTERM");
    // The pipe closes only when the server, which shares it, has exited too.
    await once(npm, "close");
    await expect(fetch(url)).rejects.toThrow();
  });
});
