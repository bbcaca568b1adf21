import type { Tool as ListedTool } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { McpToolConfig } from "../../../schema/config/mcp.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { ToolAnswer } from "../answer.ts";
import { customerTool, publicTool, type Tool } from "../tool.ts";
import { askServer, type McpServer } from "./connection.ts";
import { plainSchema } from "./plain-schema.ts";
import { readResult } from "./result.ts";

const CALL_DEADLINE_MS = 10_000;
const MAX_DESCRIPTION = 2000;
const MAX_SCHEMA = 20_000;
/** Any other name would make the model's API refuse the whole request. */
const ARGUMENT_NAME = /^[\w.-]{1,64}$/;

/** Why a tool must not be offered, or null. */
export function objectionTo({ annotations, inputSchema }: ListedTool, { emailArgument }: McpToolConfig): string | null {
  const names = Object.keys(inputSchema.properties ?? {});
  if (annotations?.readOnlyHint === false) return "the server says that it is not read-only";
  if (emailArgument !== null && !names.includes(emailArgument)) {
    return `it has no argument "${emailArgument}" for the customer's address: set emailArgument`;
  }
  if (!names.every((name) => ARGUMENT_NAME.test(name))) return "the model cannot take one of its arguments' names";
  return JSON.stringify(inputSchema).length > MAX_SCHEMA ? "its input schema is too large" : null;
}

export function mcpTool(server: McpServer, listed: ListedTool, settings: McpToolConfig): Tool {
  const { emailArgument } = settings;
  const { properties: all = {}, required = [], $defs, definitions } = listed.inputSchema;
  const properties = Object.fromEntries(Object.entries(all).filter(([name]) => name !== emailArgument));

  async function call(input: Record<string, unknown>, identity: Record<string, string>): Promise<ToolAnswer> {
    // An argument that the model was not shown could name someone else.
    const shown = Object.fromEntries(Object.entries(input).filter(([name]) => Object.hasOwn(properties, name)));
    const request = { name: listed.name, arguments: { ...shown, ...identity } };
    const answer = await askServer(server, CALL_DEADLINE_MS, (client) => client.callTool(request));
    if (answer.ok) return readResult(answer.value, server.config.headers);
    return {
      code: "source_unavailable",
      message: `The system "${server.config.id}" ${answer.error.message}. Nothing is known, so do not guess. Try once more, then offer a person.`,
    };
  }

  const described = (listed.description ?? listed.name).slice(0, MAX_DESCRIPTION).toWellFormed();
  const basics = {
    description: emailArgument ? `${described}\nThe verified customer's address is filled in for you.` : described,
    read: true,
    input: z.record(z.string(), z.unknown()),
  };
  const tool = settings.public
    ? publicTool({ ...basics, run: (input) => call(input, {}) })
    : customerTool({
        ...basics,
        run: (input, { email }) => call(input, emailArgument ? { [emailArgument]: email } : {}),
      });
  const { timezone, dayFirst, money, statuses } = server.config;
  return {
    ...tool,
    dialect: { timezone, dayFirst, money, statuses },
    jsonSchema: {
      ...plainSchema({
        properties,
        required: required.filter((name) => Object.hasOwn(properties, name)),
        $defs,
        definitions,
      } as JsonObject),
      type: "object",
    },
  };
}
