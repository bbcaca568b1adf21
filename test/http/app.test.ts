import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { HOUR } from "../support/clock.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { onWorkerd } from "../support/runtimes.ts";

const SHOP = "https://shop.example.com";
let handrail: Handrail;

beforeAll(async () => {
  handrail = await startHandrail({ config: { allowedOrigins: [SHOP] } });
});
afterAll(() => handrail.close());

describe("other origins", () => {
  it("lets an allowed origin and the server's own read replies, errors included", async () => {
    for (const origin of [SHOP, handrail.url]) {
      const { status, headers } = await handrail.http.post("/v1/conversations", "{", { origin });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([400, origin]);
    }
    const preflight = await fetch(`${handrail.url}/v1/conversations/1/messages`, {
      method: "OPTIONS",
      headers: { origin: SHOP },
    });
    expect([preflight.status, preflight.headers.get("access-control-allow-headers")]).toEqual([
      204,
      expect.stringContaining("Authorization"),
    ]);
  });

  it.each(["https://other.example.com", `${SHOP}.example.org`, "null"])(
    "refuses %s and names the setting",
    async (origin) => {
      const { status, headers, body } = await handrail.http.post("/v1/conversations", {}, { origin });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([403, null]);
      expect(body.error.message).toContain("allowedOrigins");
    },
  );

  it("opens no staff route to the shop's origin", async () => {
    const chat = await handrail.chat();
    for (const path of ["/v1/tickets", `/v1/conversations/${chat.id}/transcript`]) {
      const { status, headers } = await handrail.staff.get(path, { origin: SHOP });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([200, null]);
    }
  });
});

describe("files", () => {
  it.each(["/widget.js", "/widget/chat.js"])("serves %s to any site, and not twice", async (path) => {
    const { headers } = await handrail.http.get(path);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "text/javascript; charset=utf-8",
      "cache-control": "no-cache",
      "access-control-allow-origin": "*",
      "cross-origin-resource-policy": "cross-origin",
      // Cloudflare compresses at its edge, outside the Worker.
      ...(!onWorkerd && { "content-encoding": "gzip" }),
    });
    const plain = await handrail.http.get(path, { "accept-encoding": "identity" });
    expect(plain.headers.has("content-encoding")).toBe(false);
    expect(plain.body).toBe((await handrail.http.get(path)).body);
    expect((await handrail.http.get(path, { "if-none-match": `W/${headers.get("etag")}` })).status).toBe(304);
  });

  it.each(["/console", "/console/tickets/1"])(
    "serves the console's shell at %s under a strict policy",
    async (path) => {
      const { headers, body } = await handrail.http.get(path);
      expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
      const assets = body.match(/\/console\/assets\/[\w.]+/g);
      expect(assets).toHaveLength(2);
      for (const asset of assets) expect((await handrail.http.get(asset)).body.length).toBeGreaterThan(1000);
    },
  );

  it.each(["/", "/demo/inbox", "/demo/assets/demo.js", "/console/assets/none.js"])(
    "has no %s in a live shop",
    async (path) => {
      expect((await handrail.http.get(path)).status).toBe(404);
    },
  );

  it("describes customer and staff routes in OpenAPI", async () => {
    const { paths } = (await handrail.http.get("/openapi.json")).body;
    const { requestBody, security, responses } = paths["/v1/conversations/{id}/messages"].post;
    expect(requestBody.content["application/json"].schema.required).toEqual(["id", "text"]);
    expect([security, Object.keys(responses)]).toEqual([[{ conversationToken: [] }], ["202", "default"]]);
    expect(paths["/v1/tickets/{id}/approve"].post.summary).toBeTruthy();
  });
});

describe("the event stream", () => {
  it("sends what came after the cursor and then what happens, once each and uncompressed", async () => {
    const chat = await handrail.chat();
    const [{ seq }] = await chat.say("Hello");
    const streams = [await chat.stream(seq), await chat.stream(0, { "last-event-id": String(seq) })];
    const lastSeq = (await chat.say("Hello again")).at(-1).seq;
    const expected = (await chat.events(seq)).map((event) => ({ id: String(event.seq), event }));
    for (const stream of streams) {
      await expect.poll(() => stream.frames.at(-1)?.id).toBe(String(lastSeq));
      expect(stream.frames.filter(({ id }) => id)).toEqual(expected);
      expect(stream.headers.get("x-accel-buffering")).toBe("no");
      expect(stream.headers.get("cache-control")).toContain("no-transform");
      stream.close();
    }
  });

  it("ends at a restart, and resumes with the same token", async () => {
    const chat = await handrail.chat();
    const before = await chat.stream();
    const { seq } = (await chat.say("Hello")).at(-1);
    await handrail.restart();
    await before.ended;
    const missed = await chat.say("Still there?");
    const after = await chat.stream(seq);
    await after.waitFor("turn_ended");
    expect(after.frames.map(({ event }) => event)).toEqual(missed);
    after.close();
  });
});

it("refuses a token after sign-out", async () => {
  const chat = await handrail.chat();
  expect((await chat.http.delete("/token")).status).toBe(204);
  expect((await chat.http.get("/events")).status).toBe(401);
});

it("limits new conversations from one address and says when to come back", async ({ onTestFinished }) => {
  const limited = await startHandrail({ config: { limits: { conversationsPerIpPerHour: 1 } } });
  onTestFinished(limited.close);
  await limited.chat();
  const { status, headers } = await limited.http.post("/v1/conversations", {});
  expect(status).toBe(429);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(3500);
  await limited.advanceClock(HOUR);
  expect((await limited.http.post("/v1/conversations")).status).toBe(201);
});
