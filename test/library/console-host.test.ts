import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, it, vi } from "vitest";
import { createHandrail, type Handrail } from "../../server/index.ts";
import { startMail } from "../stand-ins/mail.ts";
import { ADMIN_TOKEN } from "../support/handrail.ts";
import { PASSWORD } from "../support/team.ts";

// Requests go straight into `fetch`, so no host below is ever contacted.
const SHOP = "https://shop.example.com";
const STAFF = "https://staff.example.com";
const OWNER = { email: "owner@example.com", password: PASSWORD };
const bearer = { authorization: `Bearer ${ADMIN_TOKEN}` };

const dataDir = mkdtempSync(join(tmpdir(), "handrail-test-"));
const mail = await startMail();
let handrail: Handrail | undefined;
afterEach(async () => {
  await handrail?.close();
  vi.restoreAllMocks();
});
afterAll(async () => {
  await mail.close();
  rmSync(dataDir, { recursive: true, force: true });
});

async function start(config: object, store = crypto.randomUUID()) {
  await handrail?.close();
  handrail = await createHandrail({
    config: { publicUrl: `${SHOP}/help`, mail: mail.config, ...config },
    dataDir: join(dataDir, store),
    env: { HANDRAIL_ADMIN_TOKEN: ADMIN_TOKEN },
  });
}

const get = (url: string, headers = {}) => handrail.fetch(new Request(url, { headers }));
const post = (url: string, body: object, headers = {}) =>
  handrail.fetch(
    new Request(url, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    }),
  );

async function becomeOwner(origin: string) {
  const token = handrail.setupLink.split("#")[1];
  const reply = await post(`${origin}/v1/session/link`, { token, name: "Sample Owner", ...OWNER }, { origin });
  expect(reply.status).toBe(200);
  return { cookie: reply.headers.get("set-cookie").split(";")[0], attributes: reply.headers.get("set-cookie") };
}

it("serves the console and takes its cookie on consoleUrl alone", async () => {
  await start({ consoleUrl: `${STAFF}/desk/console/` });
  expect(handrail.setupLink).toMatch(`${STAFF}/desk/console/link#`);
  expect(await (await get("http://staff.example.com/console")).text()).toContain('src="/desk/console/assets/');
  const { cookie, attributes } = await becomeOwner(STAFF);
  expect(attributes).toContain("Path=/desk/v1;");
  expect((await get(`${STAFF}/v1/tickets`, { cookie })).status).toBe(200);

  for (const path of ["/console", "/console/ledger", "/console/assets/console.js"]) {
    const refused = await get(SHOP + path, { "x-forwarded-host": "staff.example.com" });
    expect([refused.status, (await refused.json()).error.message]).toEqual([404, expect.stringContaining(STAFF)]);
  }
  expect((await get(`${SHOP}/v1/tickets`, { cookie })).status).toBe(401);
  expect((await post(`${SHOP}/v1/session`, OWNER, { origin: SHOP })).status).toBe(403);
  const flag = (origin: string) => post(`${STAFF}/v1/customers/a@example.com/flag`, { note: "A" }, { cookie, origin });
  expect([(await flag(SHOP)).status, (await flag(STAFF)).ok]).toEqual([403, true]);
  expect((await get(`${SHOP}/v1/tickets`, bearer)).status).toBe(200);

  await post(`${STAFF}/v1/session/reset`, { email: OWNER.email });
  await expect.poll(() => JSON.stringify(mail.mails)).toContain(`${STAFF}/desk/console/link#`);
});

it("keeps chats running with no console by default, and takes no cookie from before", async () => {
  await start({ consoleOnShopOrigin: true }, "upgraded");
  expect(await (await get(`${SHOP}/console`)).text()).toContain('src="/help/console/assets/');
  const { cookie } = await becomeOwner(SHOP);
  expect((await get(`${SHOP}/v1/tickets`, { cookie })).status).toBe(200);

  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await start({}, "upgraded");
  expect(warn.mock.calls).toEqual([[expect.stringContaining("Set consoleUrl")]]);
  expect((await get(`${SHOP}/console`)).status).toBe(404);
  expect((await get(`${SHOP}/v1/tickets`, { cookie })).status).toBe(401);
  expect((await post(`${SHOP}/v1/conversations`, {}, { origin: SHOP })).status).toBe(201);
});

it.each([
  { consoleUrl: `${SHOP}/staff` },
  { consoleUrl: "https://SHOP.example.com:443" },
  { consoleUrl: "https://www.example.com", allowedOrigins: ["https://www.example.com"] },
])("refuses %j, where the shop's scripts run", async (config) => {
  await expect(start(config)).rejects.toThrow("consoleUrl: Must be on another host");
});
