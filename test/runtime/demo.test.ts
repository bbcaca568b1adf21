import { once } from "node:events";
import { get } from "node:http";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { describeConnection } from "../../server/runtime/connection.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";

const PROXIED = [
  { forwarded: "for=192.0.2.1" },
  { "x-forwarded-for": "127.0.0.1" },
  { "x-forwarded-proto": "https" },
  { "x-real-ip": "192.0.2.1" },
  { "cf-connecting-ip": "192.0.2.1" },
  { via: "1.1 proxy" },
  { host: "help.example.com" },
];

/** `fetch` will not send another Host. */
async function statusOf(url: string, headers: Record<string, string>) {
  const [response] = await once(get(url, { headers, agent: false }), "response");
  return response.resume().statusCode;
}

describe.each(["node", "cloudflare"] as const)("the demo with no configuration on %s", (runtime) => {
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail({ runtime, demo: true });
  });
  afterAll(() => handrail.close());

  it("serves the shop, mails a code to its inbox and signs in by the printed link", async () => {
    expect((await handrail.http.get("/")).body).toContain("/widget.js");
    const chat = await handrail.chat();
    expect(await chat.verify("sample-a@example.com")).toContainEqual(expect.objectContaining({ type: "verified" }));
    const token = new URL(handrail.consoleLink()).hash.slice(1);
    expect((await handrail.http.post("/v1/session/link", { token })).body).toMatchObject({ demo: true, guided: true });
  });

  it.each(PROXIED)("refuses a request with %o", async (headers) => {
    expect(await statusOf(`${handrail.url}/demo/inbox`, headers)).toBe(403);
  });

  it("leaves a store that no live shop will open", async () => {
    await expect(handrail.restart({ variables: { HANDRAIL_CONFIG: "sources: []" } })).rejects.toThrow(
      "cannot run a live shop",
    );
  });
});

it("counts only a loopback peer as local", () => {
  const isLocal = (peer: string) => describeConnection(new Request("http://localhost/"), peer).local;
  expect(["127.0.0.1", "::1", "::ffff:127.0.0.1"].map(isLocal)).toEqual([true, true, true]);
  expect(["192.0.2.1", "::ffff:192.0.2.1", ""].map(isLocal)).toEqual([false, false, false]);
});

it("answers through a proxy with demo: true", async ({ onTestFinished }) => {
  const handrail = await startHandrail({ demo: true, config: { demo: true } });
  onTestFinished(handrail.close);
  for (const headers of PROXIED) expect(await statusOf(`${handrail.url}/demo/inbox`, headers)).toBe(200);
});

it("never opens a live store, and leaves it as it was", async ({ onTestFinished }) => {
  const handrail = await startHandrail();
  onTestFinished(handrail.close);
  const chat = await handrail.chat();
  const events = await chat.say("Hello");
  await expect(handrail.restart({ variables: { HANDRAIL_CONFIG: "" } })).rejects.toThrow("cannot run the demo");
  await handrail.restart({ variables: { HANDRAIL_CONFIG: "sources: []" } });
  expect(await chat.events()).toEqual(events);
});
