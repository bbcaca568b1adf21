import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { init } from "../../server/cli/init/init.ts";
import { policy } from "../../server/cli/policy.ts";
import { parseConfig } from "../../server/runtime/config/parse-config.ts";
import { routeTo, startMessagesApi, text } from "../stand-ins/messages-api.ts";
import { startChat } from "../support/customer.ts";
import { ADMIN_TOKEN } from "../support/handrail.ts";
import { httpClient, succeeded, until } from "../support/http.ts";
import { CLI, cleanEnvironment } from "../support/runtimes.ts";

const root = mkdtempSync(join(tmpdir(), "handrail-test-"));
afterAll(() => rmSync(root, { recursive: true }));

const run = (name: string, flags: string) =>
  init([join(root, name), "--yes", "--site", "shop.example.com", ...flags.split(" ")]);

it.each([
  ["shopify", "--shop sample"],
  ["woocommerce", "--mail smtp --smtp-host smtp.example.com"],
  ["stripe", "--currency jpy"],
  ["http", "--source-url https://erp.example.com/api"],
])("writes files for %s that load with the variables it names", async (type, flags) => {
  const output = await run(type, `--source ${type} ${flags}`);
  expect(output).toContain('<script src="http://127.0.0.1:8787/widget.js" async></script>');
  const variables = Object.fromEntries(output.match(/(?<=^ {7})[A-Z_]+$/gm).map((name) => [name, "rk_test_sample"]));
  const text = readFileSync(join(root, type, "handrail.yaml"), "utf8");
  expect(parseConfig({ name: "handrail.yaml", text }, variables).sources).toMatchObject([{ type }]);
  await policy(["check", join(root, type, "policy")]);
  await expect(run(type, "--source stripe")).rejects.toThrow("exists, so nothing was written");
});

it.each([
  ["--mail-in Gmail", { host: "smtp.gmail.com", inbound: { imap: { host: "imap.gmail.com", port: 993 } } }],
  [
    "--mail microsoft --mail-in microsoft",
    { oauth: {}, inbound: { imap: { oauth: {} }, authServer: "mx.microsoft.com" } },
  ],
  ["--imap-host mail.example.com", { inbound: { imap: { host: "mail.example.com" } } }],
  ["--smtp-host out.example.com --mail-in gmail", { type: "smtp", host: "out.example.com" }],
  ["--mail-in resend", { inbound: { resend: { baseUrl: "https://api.resend.com" } } }],
  ["--mail-in cloudflare", { type: "resend", inbound: { lists: [] } }],
  ["--mail-in raw", { inbound: { secret: expect.any(String) } }],
])("writes a way in for %s, and names each variable once", async (flags, mail) => {
  const folder = flags.replaceAll(" ", "");
  const names = (await run(folder, `--source stripe ${flags}`)).match(/(?<=^ {7})[A-Z_]+$/gm);
  expect(names).toEqual([...new Set(names)]);
  const sample = (name) => (name === "STRIPE_KEY" ? "rk_test_sample" : `whsec_${"abcd".repeat(8)}`);
  const variables = Object.fromEntries(names.map((name) => [name, sample(name)]));
  const text = readFileSync(join(root, folder, "handrail.yaml"), "utf8");
  expect(parseConfig({ name: "handrail.yaml", text }, variables).mail).toMatchObject(mail);
});

it.each([
  ["--source stripe --mail none --mail-in imap", "--mail-in needs --mail"],
  ["--source stripe --mail gmail --mail-in cloudflare", "--mail-in cloudflare needs --mail resend"],
  ["--source magento", "--source must be one of"],
  ["--source http --source-url http://erp.example.com", "--source-url must be an HTTPS address"],
  ["--source stripe --currency euro", "--currency must be a currency code"],
])("refuses %s, and writes nothing", async (flags, message) => {
  await expect(run("refused", flags)).rejects.toThrow(message);
  expect(existsSync(join(root, "refused"))).toBe(false);
});

it("sends a shop with Email Routing to Cloudflare, and says when customers could not open its links", async () => {
  const local = await run("local-links", "--source stripe --mail-in gmail");
  expect(local).toContain("customers cannot open the links");
  expect(local).toContain("policy.yaml, then:  handrail start\n");
  const worker = await run("worker", "--source stripe --mail-in cloudflare --public-url help.example.com");
  expect(worker).toContain("handrail policy publish --url https://help.example.com");
  expect(worker).not.toMatch(/handrail start|cannot open the links/);
});

it("names the missing flag when there is no terminal", () => {
  const ran = spawnSync(process.execPath, [CLI, "init"], { cwd: root, encoding: "utf8", timeout: 20_000 });
  expect(ran).toMatchObject({ status: 1, stderr: expect.stringContaining("--site is needed") });
});

it("gives a new store its first policy and no sample articles, and answers a first chat", async ({
  onTestFinished,
}) => {
  await run("live", "--source http --source-url https://erp.example.com --mail none --timezone Asia/Tokyo");
  const model = await startMessagesApi();
  onTestFinished(model.close);
  const env = { ...cleanEnvironment(), ...model.env, ORDERS_TOKEN: "sample", HANDRAIL_ADMIN_TOKEN: ADMIN_TOKEN };
  const server = spawn(process.execPath, [CLI, "start", "--port", "0"], { cwd: join(root, "live"), env });
  onTestFinished(async () => {
    if (server.kill()) await once(server, "exit");
  });
  let output = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (chunk) => {
      output += chunk;
    });
  const url = await until(
    () => /live shop at (\S+)/.exec(output)?.[1],
    () => output,
  );
  const staff = httpClient(url, { authorization: `Bearer ${ADMIN_TOKEN}` });
  expect(await succeeded(staff.get("/v1/policy"))).toMatchObject({
    version: 1,
    policy: { mode: "approve_all", timezone: "Asia/Tokyo" },
  });
  expect((await succeeded(staff.get("/v1/articles"))).items).toEqual([]);

  model.scriptRouter(routeTo("general"));
  model.script(text("Hello, how can I help?"));
  const events = await (await startChat(url, null)).say("Hello");
  expect(events).toContainEqual(expect.objectContaining({ author: "agent", text: "Hello, how can I help?" }));
});
