// With default limits, behind a proxy on the same machine: each visitor's address is in X-Forwarded-For.
import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HOUR } from "../support/clock.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { httpClient, succeeded } from "../support/http.ts";
import { onWorkerd } from "../support/runtimes.ts";
import { join, PASSWORD } from "../support/team.ts";

let handrail: Handrail;
beforeAll(async () => {
  handrail = await startHandrail({ config: { limits: {}, publicUrl: "https://help.example.com" } });
});
afterAll(() => handrail.close());

/** A Worker is told the last hop by its platform. */
const via = (hops) => (onWorkerd ? { "cf-connecting-ip": hops.split(", ").at(-1) } : { "x-forwarded-for": hops });
const from = (ip) => httpClient(handrail.url, via(ip));

async function visitor(ip, email) {
  const { id, token } = await succeeded(from(ip).post("/v1/conversations", {}));
  const headers = { ...via(ip), authorization: `Bearer ${token}` };
  const http = httpClient(`${handrail.url}/v1/conversations/${id}`, headers);
  const ask = () => http.post("/verification", { email });
  return {
    ask,
    code: () => succeeded(ask()).then(() => handrail.nextCode(email)),
    enter: async (code) => (await http.post("/verification/code", { code })).status,
    type: (text) => succeeded(http.post("/messages", { id: randomUUID(), text })),
    events: async () => (await succeeded(http.get("/events"))).items,
  };
}

const WRONG = "000000000000";

test("the 61st visitor gets a chat and the 21st a code, but a /64 is one visitor whatever it claims", async () => {
  for (let n = 1; n <= 61; n++) {
    const { ask } = await visitor(`198.51.100.${n}`, `sample.${n}@example.com`);
    if (n <= 21) await succeeded(ask());
  }
  const statuses = [];
  for (let n = 1; n <= 61; n++) {
    statuses.push((await from(`203.0.113.${n}, 2001:db8:0:1:${n}::1`).post("/v1/conversations", {})).status);
  }
  expect(statuses).toEqual([...Array(60).fill(201), 429]);
  expect((await from("2001:db8:0:2::1").post("/v1/conversations", {})).status).toBe(201);
});

test("a stranger uses up only their own network's codes and guesses, across chats", async () => {
  const email = "sample.target@example.com";
  const [one, two] = [await visitor("203.0.113.1", email), await visitor("::ffff:203.0.113.1", email)];
  const owner = await visitor("192.0.2.1", email);
  const early = await owner.code();
  for (const stranger of [one, two, one, two, one]) await stranger.code();
  expect((await two.ask()).status).toBe(429);
  for (const stranger of [one, two, one, two]) expect(await stranger.enter(WRONG)).toBe(400);
  await one.type("000000");
  expect(await two.enter(WRONG)).toBe(429);

  expect(await owner.enter(early)).toBe(400);
  const long = await owner.code();
  expect([early.length, long.length]).toEqual([6, 12]);
  const elsewhere = await visitor("203.0.113.2", email);
  await elsewhere.code();
  expect(await elsewhere.enter(WRONG)).toBe(400);
  expect(await owner.enter(long)).toBe(200);

  await handrail.advanceClock(HOUR);
  expect(await one.code()).toHaveLength(6);
});

test("guesses from five networks lengthen the code, which can be typed into the chat", async () => {
  const email = "sample.spread@example.com";
  for (let n = 1; n <= 5; n++) {
    const stranger = await visitor(`203.0.113.${n}`, email);
    expect(await stranger.code()).toHaveLength(6);
    await stranger.enter(WRONG);
  }
  const owner = await visitor("192.0.2.2", email);
  const [first] = [await owner.code(), await owner.code()];
  await owner.type(`It is ${first.match(/\d{4}/g).join(" ")}`);
  expect(await owner.events()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ type: "code_sent", digits: 12 }),
      expect.objectContaining({ text: "It is ••••••" }),
      expect.objectContaining({ type: "verified", email }),
    ]),
  );
});

test("the demo's inbox finds a twelve-digit code", async ({ onTestFinished }) => {
  const demo = await startHandrail({ demo: true });
  onTestFinished(demo.close);
  const [chat, email] = [await demo.chat(), "sample@example.com"];
  await succeeded(chat.http.post("/verification", { email }));
  await demo.nextCode(email);
  for (let n = 0; n < 5; n++) await chat.http.post("/verification/code", { code: WRONG });
  await succeeded(chat.http.post("/verification", { email }));
  expect(await demo.nextCode(email)).toMatch(/^\d{12}$/);
});

test("a twelve-digit tracking number is no guess while the code has six", async () => {
  const customer = await visitor("192.0.2.3", "sample.parcel@example.com");
  await customer.code();
  await customer.type("Where is 771234567890?");
  expect(JSON.stringify(await customer.events())).toContain("771234567890");
});

test("a stranger cannot keep a member out of the console, or from a reset link", async () => {
  const { email } = await join(handrail, "owner");
  const signIn = async (ip, password) => (await from(ip).post("/v1/session", { email, password })).status;
  const tries = await Promise.all(Array.from({ length: 11 }, () => signIn("203.0.113.9", "wrong")));
  expect(tries.sort()).toEqual([...Array(10).fill(401), 429]);
  expect(await signIn("192.0.2.4", PASSWORD)).toBe(200);
  expect(await signIn("203.0.113.9", PASSWORD)).toBe(429);

  const reset = async (ip) => (await from(ip).post("/v1/session/reset", { email })).status;
  for (const status of [202, 202, 202, 429]) expect(await reset("203.0.113.9")).toBe(status);
  expect(await reset("192.0.2.4")).toBe(202);
});
