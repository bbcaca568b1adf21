import type { CallToolResult, Tool as ListedTool } from "@modelcontextprotocol/client";
import type { McpCall, OwnActionConfig } from "../../../schema/config/own-actions.ts";
import { fail, ok } from "../../../schema/result.ts";
import { secretsIn, vendorMessage } from "../../normalize/vendor-message.ts";
import type { Finding, WriteOutcome } from "../../ports/order-source.ts";
import type { OwnAsker, OwnRead } from "../../ports/own-action.ts";
import { statedOutcome } from "../../sources/http/writes.ts";
import { parseJson } from "../../sources/request.ts";
import { askServer, askServerOnce, type McpServer } from "../mcp/connection.ts";
import type { Transport } from "./transport.ts";

const DEADLINE_MS = 10_000;

function textOf({ content }: CallToolResult): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join(" ");
}

function dataOf(result: CallToolResult): unknown {
  return result.structuredContent ?? parseJson(textOf(result));
}

export function mcpTransport(config: OwnActionConfig, call: McpCall, server: McpServer): Transport {
  const { tool, quoteTool, choicesTool, emailArgument, orderArgument, keyArgument, amountArgument } = call;

  function identity({ customer, order }: OwnAsker): Record<string, string> {
    return { [emailArgument]: customer.email, ...(order && { [orderArgument]: order.number }) };
  }

  function wordsOf(result: CallToolResult): string {
    const said = vendorMessage(dataOf(result) ?? textOf(result), secretsIn(server.config.headers));
    return said ? `: ${said}` : "";
  }

  async function read(name: string, given: Record<string, unknown>): OwnRead<unknown> {
    const answer = await askServer(server, DEADLINE_MS, (client) => client.callTool({ name, arguments: given }));
    if (!answer.ok) return fail("source_unavailable", answer.error.message);
    return answer.value.isError ? fail("not_allowed", `refused${wordsOf(answer.value)}`) : ok(dataOf(answer.value));
  }

  /** An error may have been thrown half way, so only a stated `failed` means that nothing happened. */
  function outcomeOf(result: CallToolResult): WriteOutcome {
    const { status, reference } = statedOutcome(dataOf(result));
    if (status === "failed") return { status, reference, message: `refused${wordsOf(result)}` };
    const isUnclear = result.isError || status === "unknown";
    return isUnclear
      ? { status: "unknown", reference, message: `gave no clear answer${wordsOf(result)}` }
      : { status: status ?? "succeeded", reference, message: null };
  }

  function faultsOf(name: string, sent: string[], listed: ListedTool[]): string[] {
    const found = listed.find((each) => each.name === name);
    if (!found) return [`The MCP server "${call.server}" does not list ${name}.`];
    const { properties = {}, required = [] } = found.inputSchema;
    return [
      ...sent.filter((each) => !Object.hasOwn(properties, each)).map((each) => `${name} has no argument "${each}".`),
      ...required.filter((each) => !sent.includes(each)).map((each) => `${name} needs "${each}", which is not sent.`),
    ];
  }

  return {
    choices: choicesTool ? (asker) => read(choicesTool, identity(asker)) : undefined,
    quote: quoteTool ? ({ input, ...asker }) => read(quoteTool, { ...input, ...identity(asker) }) : undefined,
    async send({ key, input, money, ...asker }) {
      const given = {
        ...input,
        ...identity(asker),
        ...(keyArgument && { [keyArgument]: key }),
        ...(amountArgument && money && { [amountArgument]: money.amount }),
      };
      let wasSent = false;
      const answer = await askServerOnce(server, DEADLINE_MS, (client) => {
        wasSent = true;
        return client.callTool({ name: tool, arguments: given });
      });
      if (answer.ok) return outcomeOf(answer.value);
      const message = answer.error.message + (answer.said ? `: ${answer.said}` : "");
      return { status: wasSent ? "unknown" : "failed", reference: null, message };
    },
    async check(): Promise<Finding[]> {
      const list = await askServer(server, DEADLINE_MS, (client) => client.listTools());
      if (!list.ok) return [{ level: "error", message: `The MCP server "${call.server}" ${list.error.message}.` }];
      const asker = [emailArgument, ...(config.order ? [orderArgument] : [])];
      const asked = [...asker, ...Object.keys(config.input)];
      const written = [...asked, keyArgument, quoteTool && amountArgument].flatMap((name) => name ?? []);
      const faults = [
        ...faultsOf(tool, written, list.value.tools),
        ...(quoteTool ? faultsOf(quoteTool, asked, list.value.tools) : []),
        ...(choicesTool ? faultsOf(choicesTool, asker, list.value.tools) : []),
      ];
      if (faults.length > 0) return faults.map((message) => ({ level: "error", message }));
      return [{ level: "ok", message: `The MCP server "${call.server}" lists ${tool} with these arguments.` }];
    },
  };
}
