import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { examine } from "../../../server/cli/doctor/doctor.ts";
import { parseConfig } from "../../../server/runtime/config/parse-config.ts";
import { plainSchema } from "../../../server/tools/mcp/plain-schema.ts";
import { keywordViolations } from "../../stand-ins/messages-api/keywords.ts";
import { ERP_TOKEN, startErp } from "../../stand-ins/own-actions.ts";

const SOUND = `actions:
  - id: pause
    description: Pauses a subscription.
    input:
      months: { type: integer, minimum: 1, maximum: 3 }
    confirm: Pause for {months} months
    url: https://erp.example.com/pause
`;
const read = (text: string) => parseConfig({ name: "handrail.yaml", text }, {});
const SERVER = "mcp: [{ id: erp, url: 'https://erp.example.com/mcp', readOnlyTools: { points: {} } }]\n";
const URL_LINE = "url: https://erp.example.com/pause";

test.each([
  ["id: pause", "id: refund", "line 2: actions.0.id: Is the name of something built in"],
  ["id: pause", "id: cancel_order", "line 2: actions.0.id: Is the name of something built in"],
  ["id: pause", "id: constructor", "line 2: actions.0.id: Is the name of something built in"],
  ["id: pause", "id: Pause now", "line 2: actions.0.id: Must be up to 50 lower-case"],
  [
    "type: integer",
    "type: array",
    "line 5: actions.0.input.months.type: Must be one of: string, integer, number, boolean",
  ],
  ["maximum: 3", "maximun: 3", "line 5: actions.0.input.months.maximun: Is not a known field"],
  ["maximum: 3", "maximum: 0", "line 5: actions.0.input.months.maximum: Must not be less than minimum"],
  ["months: {", "order_id: {", "line 5: actions.0.input.order_id: Is a name that Handrail uses, so write order: true"],
  ["{months}", "{month}", "line 6: actions.0.confirm: {month} must be one of: months"],
  ["{months}", "{{months}}", "line 6: actions.0.confirm: Write an input in single braces"],
  ["{months}", "{order_id}", "line 6: actions.0.confirm: {order_id} needs order: true"],
  ["for {months}", "box #1 for {months}", "line 6: A # starts a comment; put the sentence in quotes"],
  ["Pause for {months}", "{months}", "line 6: This value starts with a character that YAML reserves"],
  ["{ type: integer, minimum: 1, maximum: 3 }", "integer", "line 5: actions.0.input.months: Must hold fields, as in"],
  [".com/pause", ".com/{months}/pause", "line 7: actions.0.url: Cannot hold an {input}"],
  [URL_LINE, `${URL_LINE}\n    money: minor`, "line 8: actions.0.money: Needs a call that gives a quote"],
  [URL_LINE, `${URL_LINE}\n    maxPerCustomer: 2`, "line 8: actions.0.maxPerCustomer: Must hold fields, as in { count"],
  ["https://", "http://", "line 7: actions.0.url: Must be HTTPS"],
  [URL_LINE, "order: true", "line 2: actions.0.url: Give one of url and mcp"],
  [URL_LINE, `${URL_LINE}\n    quoteU${URL_LINE.slice(1)}`, "line 8: actions.0.quoteUrl: Must differ from url"],
  [URL_LINE, `${URL_LINE}\n    chosen: [months]`, "line 8: actions.0.chosen: Needs a call that gives the choices"],
  [URL_LINE, "mcp: { server: crm, tool: pause }", "line 7: actions.0.mcp.server: Must be the id of a server under mcp"],
  [
    URL_LINE,
    "mcp: { server: erp, tool: points }",
    "line 7: actions.0.mcp.tool: Is also among the server's readOnlyTools",
  ],
  [
    URL_LINE,
    "mcp: { server: erp, tool: pause }\n    idempotent: true",
    "line 8: actions.0.idempotent: Needs mcp.keyArgument",
  ],
  [
    URL_LINE,
    `${URL_LINE}\n${SOUND.slice("actions:\n".length)}`,
    "line 8: actions.1.id: An earlier action has the same id",
  ],
])("%s as %s stops the start", (sound, faulty, message) => {
  expect(() => read(SOUND.replace(sound, faulty) + SERVER)).toThrow(`handrail.yaml, ${message}`);
});

test("the manual's worked example is at most 15 lines, and doctor checks it without running it", async () => {
  const erp = await startErp();
  const folder = mkdtempSync(join(tmpdir(), "handrail-actions-"));
  onTestFinished(() => Promise.all([erp.close(), rmSync(folder, { recursive: true })]).then(() => {}));
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/shop/own-actions.md", "utf8"));
  expect(example.trim().split("\n").length).toBeLessThanOrEqual(15);
  const config = join(folder, "handrail.yaml");
  const check = async (origin: string) => {
    writeFileSync(config, example.replaceAll("https://erp.example.com", origin));
    return (await examine(["--config", config, "--data", folder], { ERP_TOKEN })).report;
  };
  const report = await check(erp.url);
  expect(report).toContain(`ok       pause_subscription: ${erp.url} answers.`);
  expect(report).toContain("warning  pause_subscription: No specialist has action__pause_subscription");
  expect(erp.requests).toEqual(["HEAD /"]);
  await erp.close();
  expect(await check(erp.url)).toMatch(/error +pause_subscription: .* could not be reached/);
});

test("an MCP server's schema loses what the Messages API refuses, and keeps its meaning", () => {
  const listed = {
    type: "object",
    $schema: "http://json-schema.org/draft-04/schema#",
    properties: {
      nullable: { type: "string", nullable: true, "x-mcp-header": "Region", required: true, description: "Kept" },
      count: { type: "integer", minimum: 0, exclusiveMinimum: true, example: 3 },
      pair: { type: "array", items: [{ type: "string" }, { type: "any" }], additionalItems: false },
      place: { $ref: "#/definitions/Place" },
      far: { anyOf: [{ $ref: "https://example.com/schema" }, { type: "null", discriminator: {} }] },
    },
    definitions: { Place: { type: "object", id: "place", properties: { city: { type: "string", enumNames: [] } } } },
  };
  expect([...keywordViolations(listed, "")]).not.toEqual([]);
  const plain = plainSchema(listed);
  expect([...keywordViolations(plain, "")]).toEqual([]);
  expect(plain).toEqual({
    type: "object",
    properties: {
      nullable: { type: "string", description: "Kept" },
      count: { type: "integer", minimum: 0 },
      pair: { type: "array", prefixItems: [{ type: "string" }, {}] },
      place: { $ref: "#/$defs/Place" },
      far: { anyOf: [{}, { type: "null" }] },
    },
    $defs: { Place: { type: "object", properties: { city: { type: "string" } } } },
  });
});
