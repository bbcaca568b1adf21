import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { logLine } from "../../server/runtime/log.ts";
import { openDatabase } from "../../server/runtime/node/database.ts";
import { httpError, routeTo, text } from "../stand-ins/messages-api.ts";
import { ADMIN_TOKEN, startHandrail } from "../support/handrail.ts";
import { createStaffApp, ORIGIN } from "./staff/staff-app.ts";

const MARKER = "zq-marker-7731";

describe("the log", () => {
  it("names an error's kind, code, place and cause, and quotes none of it", () => {
    const cause = Object.assign(new RangeError(`params: ${MARKER}\n    at ${MARKER}:1:2`), { code: "SQLITE_FULL" });
    const error = Object.assign(new Error(MARKER, { cause }), { code: MARKER, toJSON: () => MARKER });
    const line = logLine("error", "It failed", { error });
    expect(line + logLine("error", "It failed", { error: MARKER })).not.toContain(MARKER);
    expect(JSON.parse(line).error).toMatchObject({ name: "Error", cause: { name: "RangeError", code: "SQLITE_FULL" } });
    expect(JSON.parse(line).error.cause.frames[0]).toContain("operations.test.ts");
  });

  it("follows a request into its turn, with no secret and no message text", async ({ onTestFinished }) => {
    const handrail = await startHandrail({ runtime: "node", model: true });
    onTestFinished(handrail.close);
    const chat = await handrail.signedIn(`${MARKER}@example.com`);
    const send = () => chat.http.post("/messages", { id: randomUUID(), text: MARKER }, { "x-trace-id": MARKER });
    handrail.model.scriptRouter(routeTo("orders"));
    handrail.model.script(httpError(400, { message: MARKER }), text(MARKER));
    const accepted = await send();
    await chat.waitFor("turn_ended", { after: (await chat.last("message")).seq });

    const { db, close } = openDatabase(join(handrail.dataDir, "handrail.sqlite"));
    const trigger = `create trigger broken before insert on conversation_events begin select raise(abort, '${MARKER}'); end`;
    db.run(sql.raw(trigger));
    close();
    const failed = await send();
    expect(failed.status).toBe(500);

    const lines = handrail
      .output()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const tracedTo = ({ headers }) => lines.find(({ traceId }) => traceId === headers.get("x-trace-id"));
    expect(tracedTo(accepted)).toMatchObject({ message: "Model call failed", conversationId: chat.id });
    expect(tracedTo(failed)).toMatchObject({ route: "/v1/conversations/:id/messages", error: { name: "SqliteError" } });
    for (const secret of [MARKER, ADMIN_TOKEN, chat.token, handrail.model.apiKey]) {
      expect(handrail.output()).not.toContain(secret);
    }
  });
});

it("sends security headers with pages, replies and errors, and HSTS only over HTTPS", async () => {
  const connection = { ip: "192.0.2.1", local: false };
  const { app } = createStaffApp({ publicUrl: "https://help.example.com" });
  for (const path of ["/healthz", "/console", "/v1/tickets", "/missing", "/openapi.json"]) {
    expect(Object.fromEntries((await app.request(path, {}, connection)).headers), path).toMatchObject({
      "strict-transport-security": "max-age=31536000",
      "x-frame-options": "DENY",
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "x-trace-id": expect.stringMatching(/^[\da-f-]{36}$/),
    });
  }
  const mounted = await app.request("/healthz", {}, { ...connection, prefix: "/help" });
  const plain = await createStaffApp().app.request("/healthz", {}, connection);
  for (const { headers } of [mounted, plain]) expect(headers.has("strict-transport-security")).toBe(false);
});

it.each([
  { trustProxy: undefined, header: "198.51.100.7", ip: "192.0.2.1", warns: true },
  { trustProxy: undefined, header: "", ip: "192.0.2.1" },
  { trustProxy: undefined, header: "198.51.100.7", ip: "192.0.2.1", ipIsClient: true },
  { trustProxy: undefined, peer: "127.0.0.1", header: "203.0.113.9, 198.51.100.7", ip: "198.51.100.7" },
  { trustProxy: undefined, peer: "::1", header: "198.51.100.7", ip: "198.51.100.7" },
  { trustProxy: undefined, peer: "::ffff:127.0.0.1", header: "198.51.100.7", ip: "198.51.100.7" },
  { trustProxy: undefined, peer: "127.0.0.1", header: "unknown", ip: "127.0.0.1", warns: true },
  { trustProxy: undefined, peer: "127.0.0.1", header: "198.51.100.7", ip: "127.0.0.1", ipIsClient: true },
  { trustProxy: false, peer: "127.0.0.1", header: "198.51.100.7", ip: "127.0.0.1" },
  { trustProxy: false, header: "198.51.100.7", ip: "192.0.2.1" },
  { trustProxy: true, header: "203.0.113.9, 198.51.100.7:4711", ip: "198.51.100.7" },
  { trustProxy: true, header: "[2001:db8::7]:4711", ip: "2001:db8::7" },
  { trustProxy: true, header: "unknown", ip: "192.0.2.1" },
  { trustProxy: true, header: "198.51.100.7", ip: "192.0.2.1", ipIsClient: true },
  { trustProxy: 2, header: "203.0.113.9, 198.51.100.7, 192.0.2.2", ip: "198.51.100.7" },
  { trustProxy: 2, header: "198.51.100.7", ip: "192.0.2.1" },
])(
  "trustProxy $trustProxy takes $header for $ip",
  async ({ trustProxy, peer = "192.0.2.1", header, ip, ipIsClient, warns = false }) => {
    const { app, admin } = createStaffApp({ trustProxy });
    app.get("/address", (c) => c.text(c.env.ip));
    const init = { headers: { "x-forwarded-for": header } };
    const reply = await app.request(`${ORIGIN}/address`, init, { ip: peer, local: false, ipIsClient });
    expect(await reply.text()).toBe(ip);
    expect((await admin("GET /v1/model-status")).body.unconfiguredProxy).toBe(warns);
  },
);
