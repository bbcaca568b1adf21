// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration's own notation
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { readConfigFile } from "../../server/cli/config-file.ts";
import { StartupError } from "../../server/ports/startup-error.ts";
import { loadSettings } from "../../server/runtime/config/settings.ts";

const SAMPLE = `# Café shop
allowedOrigins: [https://shop.example.com/]
sources:
  - id: erp
    type: http
    baseUrl: https://erp.example.com/api
    headers: { Authorization: "Bearer \${TOKEN}" }
    statuses: { 010: paid }
`;
const TOKEN = "a: b # ${TOKEN} $& 'c'";

const load = (text: string, variables = {}) => loadSettings({ TOKEN, ...variables }, { name: "shop.yaml", text });

function refusal(act: () => unknown) {
  try {
    act();
  } catch (error) {
    expect(error).toBeInstanceOf(StartupError);
    return error.message;
  }
  throw new Error("It was accepted");
}

describe("the configuration", () => {
  it("puts a variable's content into a value as it is, and keeps keys as they are written", () => {
    expect(load(SAMPLE).config).toMatchObject({
      demo: false,
      allowedOrigins: ["https://shop.example.com"],
      sources: [{ headers: { Authorization: `Bearer ${TOKEN}` }, statuses: { "010": "paid" } }],
    });
    expect(load(SAMPLE.replace("${", "$$${")).config.sources[0].headers.Authorization).toBe("Bearer ${TOKEN}");
  });

  it("reads JSON from HANDRAIL_CONFIG, which yields to a file", () => {
    const HANDRAIL_CONFIG = JSON.stringify({ limits: { messagesPerMinute: 5 } }, null, "\t");
    expect(loadSettings({ HANDRAIL_CONFIG }).config.limits.messagesPerMinute).toBe(5);
    expect(load(SAMPLE, { HANDRAIL_CONFIG }).config.limits.messagesPerMinute).toBe(30);
  });

  it("runs a local demo when absent, and a public one only when it says so", () => {
    expect(loadSettings({ HANDRAIL_CONFIG: " " })).toMatchObject({ config: { demo: true }, demoIsPublic: false });
    expect(load("demo: true")).toMatchObject({ config: { demo: true }, demoIsPublic: true });
  });

  it("accepts the example in the docs", () => {
    const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/shop/configuration.md", "utf8"));
    const variables = Object.fromEntries(
      [...example.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, "x".repeat(32)]),
    );
    expect(load(example, variables).config.sources).toHaveLength(1);
  });

  it.each([
    [SAMPLE.replace("https://erp", "http://erp"), "line 6: sources.0.baseUrl: Must be HTTPS"],
    [SAMPLE.replace("baseUrl", "baseURL"), "line 6: sources.0.baseURL: Is not a known field"],
    [SAMPLE.replace("paid", "payed"), "line 8: sources.0.statuses.010: Must be one of"],
    [
      SAMPLE.replace("TOKEN", "OTHER"),
      "line 7: sources.0.headers.Authorization: The environment variable OTHER is not",
    ],
    [SAMPLE.replace("    type", "\ttype"), "line 5: Indent with spaces"],
    [`${SAMPLE}sources: []`, "line 9: This field is given twice"],
    [`${SAMPLE}demo: true`, "line 9: demo: The demo brings its own orders and mail"],
    ["demo: true\nmail: { type: resend, from: a@example.com, apiKey: k }", "line 1: demo: The demo brings"],
    ["mail: { inbound: {} }", "line 1: mail.type: Must be one of: resend, smtp. It names the service that sends"],
    ...["Shop help@example.com", "help@example.com (Shop)", "a@example.com, b@example.com", "Shop <a@example.com"].map(
      (from) => [`mail: { type: resend, apiKey: k, from: "${from}" }`, "mail.from: Must be one address"],
    ),
    ...["smtp.example.com:587", "smtps://smtp.example.com", "help@example.com"].map((host) => [
      `mail: { type: smtp, from: a@example.com, host: "${host}" }`,
      "mail.host: Must be the server's name alone",
    ]),
    ["\nmail:\n  type: resend\n  from: a@example.com", "line 2: mail.apiKey: Is required"],
    [
      '{\n"limits": {"messagesPerMinute": "many"}}',
      "line 2: limits.messagesPerMinute: Must be a number in plain digits",
    ],
    ["# nothing yet", "must hold fields"],
    ["- a list", "must hold fields"],
  ])("names the place of fault %#", (text, expected) => {
    expect(refusal(() => load(text))).toMatch(/^shop\.yaml/);
    expect(refusal(() => load(text))).toContain(expected);
  });

  it.each([
    "SECRET",
    "*SECRET",
    "!SECRET x",
    "|SECRET",
    '"SECRET',
    '"SECRET\\q"',
    "@SECRET",
    "SECRET: x",
    '"a" SECRET',
  ])("does not repeat the faulty secret %s", (value) => {
    const message = refusal(() => load(`identity:\n  secret: ${value}`));
    expect(message).toContain("line 2");
    expect(message).not.toContain("SECRET");
  });

  it("does not repeat a secret that a missing space has made part of a name", () => {
    expect(refusal(() => load("identity: {secret:SECRET}"))).not.toContain("SECRET");
  });
});

describe("the environment", () => {
  it("turns the model on with ANTHROPIC_API_KEY alone", () => {
    expect(loadSettings({ ANTHROPIC_AUTH_TOKEN: "other", ANTHROPIC_API_KEY: "" }).model).toBeNull();
    expect(loadSettings({ ANTHROPIC_API_KEY: "key\n" }).model).toEqual({
      apiKey: "key",
      baseUrl: "https://api.anthropic.com",
    });
  });

  it.each([
    [{ HANDRAIL_ADMIN_TOKEN: "x".repeat(31) }, "HANDRAIL_ADMIN_TOKEN must have 32 characters"],
    [{ ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: "localhost:1" }, "ANTHROPIC_BASE_URL must be"],
    [{ ANTHROPIC_API_KEY: "key", ANTHROPIC_WORKSPACE_ID: "My shop" }, "ANTHROPIC_WORKSPACE_ID must be"],
    [{ ANTHROPIC_API_KEY: "“key”" }, "ANTHROPIC_API_KEY holds"],
  ])("refuses %o", (variables, expected) => {
    expect(refusal(() => loadSettings(variables))).toContain(expected);
  });
});

describe("a configuration file", () => {
  const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const read = (bytes: Buffer) => {
    writeFileSync(join(folder, "shop.yaml"), bytes);
    return loadSettings({ TOKEN }, readConfigFile(join(folder, "shop.yaml"), {})).config;
  };

  it.each([
    ["a byte order mark and CRLF", Buffer.from(`\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`)],
    ["CR alone", Buffer.from(SAMPLE.replaceAll("\n", "\r"))],
    ["UTF-16", Buffer.from(`\uFEFF${SAMPLE}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${SAMPLE}`, "utf16le").swap16()],
  ])("reads the same with %s", (_name, bytes) => {
    expect(read(bytes)).toEqual(load(SAMPLE).config);
  });

  it.each(["latin1", "utf16le"])("is not guessed at in %s with no mark", (encoding) => {
    expect(refusal(() => read(Buffer.from(SAMPLE, encoding)))).toContain("line 1: This is not UTF-8 text");
  });
});
