import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SignJWT } from "jose";
import { afterAll, beforeAll, expect, it } from "vitest";
import { listen } from "../../server/runtime/node/listen.ts";
import { call, routeTo, startMessagesApi, text } from "../stand-ins/messages-api.ts";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { startChat } from "../support/customer.ts";
import { ADMIN_TOKEN } from "../support/handrail.ts";
import { httpClient, succeeded, until } from "../support/http.ts";
import { cleanEnvironment } from "../support/runtimes.ts";
import { goingOn, lastResults } from "../support/scripted-shop.ts";

const ROOT = join(import.meta.dirname, "../..");
const SECRET = "sample-identity-secret-0123456789";
const read = (file: string) => readFileSync(join(ROOT, file), "utf8");
const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
let model: Awaited<ReturnType<typeof startMessagesApi>>;
let shop: ReturnType<typeof spawn>;
let url: string;
let consoleUrl: string;
let setupToken: string;

// It imports "handrail" by name, so both the compiler and Node go through the package's exports to the build.
beforeAll(async () => {
  const flags = "--ignoreConfig --strict --skipLibCheck --module nodenext --types node --rootDir docs/examples";
  const args = ["node_modules/typescript/bin/tsc", ...flags.split(" "), "--outDir", "dist/examples"];
  const compiled = spawnSync(process.execPath, [...args, "docs/examples/shop.ts"], { cwd: ROOT, encoding: "utf8" });
  expect([compiled.stdout, compiled.status]).toEqual(["", 0]);

  model = await startMessagesApi();
  const spare = await listen("127.0.0.1", 0, () => new Response());
  const { port } = new URL(spare.url);
  await spare.drain();
  consoleUrl = `http://localhost:${port}`;
  const env = {
    ...cleanEnvironment(),
    ...model.env,
    PORT: port,
    CONSOLE_URL: consoleUrl,
    IDENTITY_SECRET: SECRET,
    HANDRAIL_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  shop = spawn(process.execPath, [join(ROOT, "dist/examples/shop.js")], { cwd: folder, env });
  let output = "";
  for (const stream of [shop.stdout, shop.stderr])
    stream.on("data", (chunk) => {
      output += chunk;
    });
  const started = await until(
    () => /on (\d+).*\/console\/link#(\S+)/.exec(output),
    () => output,
  );
  url = `http://127.0.0.1:${started[1]}/help`;
  setupToken = started[2];
});

afterAll(async () => {
  if (shop?.kill()) await once(shop, "exit");
  await model?.close();
  for (const made of [folder, join(ROOT, "dist/examples")]) rmSync(made, { recursive: true, force: true });
});

it("exports only what is promised", async () => {
  expect(Object.keys(await import("../../server/index.ts"))).toEqual(["createHandrail"]);
  expect(read("dist/types/server/index.d.ts").match(/^export type .*?}/gm)).toEqual([
    "export type { Handrail, HandrailOptions, Hooks, Order, OwnAction, Source, Tool }",
  ]);
});

it("is shown verbatim in the docs", () => {
  expect(read("docs/developers/library.md")).toContain(read("docs/examples/shop.ts"));
});

it("serves its source, tool and hook under the shop's path", async () => {
  const staff = httpClient(url, { authorization: `Bearer ${ADMIN_TOKEN}` });
  const { policy } = await succeeded(staff.get("/v1/policy"));
  policy.specialists[0].tools.push("shop__loyalty_points", "search_products");
  await succeeded(staff.put("/v1/policy", { baseVersion: 1, policy: { ...policy, secondLook: false } }));

  const ask = async (request, ...replies) => {
    model.scriptRouter(routeTo("orders"));
    model.script(...replies, text("That is all I know."));
    await (await startChat(url, null, request)).say("Tell me about my account");
    return model.specialistRequests.slice(-replies.length).flatMap(lastResults);
  };
  const identityToken = await new SignJWT({ sub: "a", email: "a@example.com", email_verified: true })
    .setExpirationTime("1h")
    .setProtectedHeader({ alg: "HS256" })
    .sign(new TextEncoder().encode(SECRET));
  const points = () => call("shop__loyalty_points", { year: 2026 });
  const [order, earned, denied] = await ask(
    { identityToken },
    call("lookup_order", { order_id: "1001" }),
    points(),
    call("search_products", { query: "mug" }),
  );
  expect(JSON.stringify(order)).toContain("Mug");
  expect(earned).toMatchObject({ result: { year: 2026, points: 120 } });
  expect(denied.error).toMatchObject({ code: "not_allowed", message: "Stock is being counted today." });
  expect(await ask({}, goingOn(points()))).toMatchObject([{ error: { code: "verification_required" } }]);
});

describeInBrowser("a mounted Handrail", () => {
  it("keeps the console on its own host, and the widget under the path", async ({ onTestFinished }) => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const missing = [];
    page.on(
      "response",
      (reply) => reply.status() === 404 && !reply.url().endsWith(".ico") && missing.push(reply.url()),
    );
    await page.goto(`${consoleUrl}/console/link#${setupToken}`);
    await page.getByLabel("Name").fill("Sample Owner");
    await page.getByLabel("Email").fill("owner@example.com");
    await page.locator("input[type=password]").fill("a long sample password");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Ledger" }).click();
    expect(page.url()).toBe(`${consoleUrl}/console/ledger`);
    await page.reload();
    await page.getByRole("heading", { name: "Ledger", exact: true }).waitFor();

    await page.goto(new URL(url).origin);
    await page.getByRole("button").first().click();
    await page.getByText("Where is my order?").waitFor();
    expect(missing).toEqual([]);
    expect(await page.evaluate(async () => (await fetch("/help/v1/tickets")).status)).toBe(401);
  });
});
