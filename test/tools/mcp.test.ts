import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { mcpServersSchema } from "../../schema/config/mcp.ts";
import { askServer } from "../../server/tools/mcp/connection.ts";
import { listMcpTools, mcpProvider } from "../../server/tools/mcp/provider.ts";
import { MCP_KEY, startMcp } from "../stand-ins/mcp.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { BOTH_RUNTIMES } from "../support/runtimes.ts";
import { goingOn, lastResults } from "../support/scripted-shop.ts";

const mcp = await startMcp();
const server = (changes = {}) => ({ config: mcpServersSchema.parse([{ ...mcp.config, ...changes }])[0], fetch });
const EMAIL = "sample-a@example.com";
const OFFERED = ["credit", "stores_find", "broken", "huge"].map((name) => `loyalty__${name}`);
const team = (tools: string[]) => [
  { id: "perks", description: "Loyalty", prompt: "Help.", tools },
  { id: "other", description: "The rest", prompt: "Help.", tools: [] },
];

beforeEach(() => {
  Object.assign(mcp.state, { calls: [], requests: 0, hidden: [], fault: null });
});
afterAll(() => mcp.close());

describe.each(BOTH_RUNTIMES)("a specialist with MCP tools, on %s", (runtime) => {
  let handrail: Handrail;
  beforeAll(async () => {
    const policy = { specialists: team([...OFFERED, "loyalty__tier", "loyalty__spend"]) };
    handrail = await startHandrail({ runtime, model: true, config: { mcp: [mcp.config] }, policy });
  });
  afterAll(() => handrail.close());

  async function use(tool: string, input = {}, verified = true) {
    const { model } = handrail;
    model.reset();
    model.scriptRouter(routeTo("perks"));
    const used = call(`loyalty__${tool}`, input);
    model.script(verified || tool !== "credit" ? used : goingOn(used), text("There you are."));
    await (await (verified ? handrail.signedIn(EMAIL) : handrail.chat())).say("What about my credit?");
    expect([model.rejections, model.unused]).toEqual([[], 0]);
    const request = model.specialistRequests.at(-1);
    expect(JSON.stringify(request) + handrail.output()).not.toContain(MCP_KEY);
    return { request, shown: lastResults(request)[0] };
  }

  it("sends the verified address, whatever the model names, and passes the result through the hooks", async () => {
    const { request, shown } = await use("credit", { email: "sample-b@example.com", customer_id: 7, scheme: "plus" });
    expect(mcp.state.calls).toEqual([{ name: "credit", input: { email: EMAIL, scheme: "plus" } }]);
    expect(request.tools.map(({ name }) => name)).toEqual(OFFERED);
    expect(request.tools[0].input_schema).toEqual({
      type: "object",
      properties: { scheme: { type: "string" } },
      required: [],
    });
    expect(shown.result).toMatchObject({ amount: "$12.50", status: "shipped" });
    expect(shown.result.expiresAt).toMatch(/^2029-12-31T19:00-05:00 \(Monday, in /);
    expect(shown.result).not.toHaveProperty("api_key");
    expect(shown.result.note).toHaveLength(2001);
    expect(JSON.stringify([request.tools, request.messages.at(-1)])).not.toContain("</server_notice>");
  });

  // `npm run test:cloudflare` runs the rest on workerd.
  if (runtime === "cloudflare") return;

  it("gives a stranger only the public tools", async () => {
    expect((await use("credit", { email: EMAIL }, false)).shown.error.code).toBe("verification_required");
    expect(mcp.state.calls).toEqual([]);
    expect((await use("stores_find", { city: "Oslo" }, false)).shown.result).toEqual([{ city: "Oslo" }]);
  });

  it.each(["close_account", "spend", "tier"])("never calls %s, which is not offered", async (tool) => {
    expect((await use(tool, { email: EMAIL, member: EMAIL })).shown.error.code).toBe("not_allowed");
    expect(mcp.state.calls).toEqual([]);
  });

  it("turns a refusal, a flood and an outage into results", async () => {
    expect((await use("broken")).shown.error.message).toContain("Bad key [hidden]");
    expect((await use("huge")).shown.error.message).toContain("too large");
    mcp.state.fault = 503;
    expect((await use("credit")).shown.error).toMatchObject({ code: "source_unavailable", retryable: true });
  });

  it("refuses to publish a tool that the operator did not list", async () => {
    await expect(handrail.staff.changePolicy({ specialists: team(["loyalty__close_account"]) })).rejects.toThrow(
      "There is no tool",
    );
  });
});

describe("a server's list", () => {
  it("says why a tool is not offered", async () => {
    mcp.state.hidden = ["huge"];
    expect((await listMcpTools(server())).problems).toEqual([
      expect.stringMatching(/huge.*does not list it/),
      expect.stringMatching(/tier.*no argument "email"/),
      expect.stringMatching(/spend.*not read-only/),
    ]);
    expect((await listMcpTools(server({ headers: {} }))).problems).toEqual([expect.stringContaining("HTTP 401")]);
    mcp.state.fault = 307;
    expect((await listMcpTools(server())).problems).toEqual([expect.stringContaining("HTTP 307")]);
  });

  it("is kept through an outage, and follows a change", async () => {
    let now = 0;
    const provider = mcpProvider(
      server(),
      () => {},
      () => now,
    );
    const offered = async () => Object.keys(await provider.load());
    expect(await offered()).toEqual(OFFERED);
    now += 300_000;
    mcp.state.fault = 500;
    expect(await offered()).toEqual(OFFERED);
    Object.assign(mcp.state, { fault: null, hidden: ["credit"], requests: 0 });
    expect([await offered(), mcp.state.requests]).toEqual([OFFERED, 0]);
    now += 30_000;
    expect(await offered()).toEqual(OFFERED.slice(1));
  });

  it("is given up at the deadline", async () => {
    mcp.state.fault = "stall";
    expect(await askServer(server(), 50, (client) => client.listTools())).toMatchObject({ error: { code: "timeout" } });
  });
});
