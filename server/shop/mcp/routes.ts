import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import type { Json, JsonObject } from "../../../schema/json.ts";
import { type ErrorCode, errorReplySchema, HttpError } from "../../http/errors.ts";
import { MAX_POLICY_BYTES, readBytes } from "../../http/input.ts";
import { type App, bearerToken, type HttpContext } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import type { Bearer } from "../staff/api-tokens.ts";
import { MARKING, marked } from "./marking.ts";
import { type CallRoute, STAFF_TOOLS, type StaffTool, type TicketRead } from "./tools.ts";

const INSTRUCTIONS = `These tools work an online shop's support queue as one member of its staff. ${MARKING} Reply or approve only when the person whom you work for has asked for it.`;

/** A tool has no rights of its own: each of its calls passes the route's guard with the caller's token. */
function routesAs(app: App, c: HttpContext): CallRoute {
  return async (method, path, sent = {}) => {
    const url = new URL(path, c.req.url);
    const fields = Object.entries(sent).filter(([, value]) => value !== undefined);
    if (method === "GET") for (const [name, value] of fields) url.searchParams.set(name, String(value));
    const headers = { authorization: `Bearer ${bearerToken(c)}` };
    const body = method === "GET" ? undefined : JSON.stringify(sent);
    const response = await app.fetch(new Request(url, { method, headers, body }), { ...c.env, byMcp: true });
    if (response.ok) return response.json() as never;
    const { code, message } = errorReplySchema.parse(await response.json()).error;
    throw new HttpError({ code: code as ErrorCode, message });
  };
}

function answer(value: Json, isError = false): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], isError };
}

/** `/mcp`, for a member's own MCP client. It keeps no session, so a revoked token ends with its next call. */
export function addStaffMcp(app: App, { shop, log }: ShopServices): void {
  async function run(
    name: string,
    tool: StaffTool<unknown>,
    input: unknown,
    bearer: Bearer,
    call: CallRoute,
  ): Promise<CallToolResult> {
    const subject = (input as { id?: string }).id ?? "";
    const { staff, tokenName: token } = bearer;
    const lastRead = (): TicketRead | undefined => {
      const { items } = shop.audit.list({ by: staff.id, subject, limit: 100 });
      const read = items.find(({ action, details }) => action === "mcp.get_ticket" && details.token === token);
      return read && { at: read.at, revision: Number(read.details.revision) };
    };
    // A call's words may be a customer's, and are not kept. What it changes, its route records as it does so.
    try {
      const result = JSON.parse(JSON.stringify(await tool.run(input, call, lastRead))) as JsonObject;
      const { revision } = result;
      shop.audit.record(staff, `mcp.${name}`, subject, revision === undefined ? { token } : { token, revision });
      return answer(tool.isPlain ? result : { notice: MARKING, ...(marked(result) as JsonObject) });
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      const { code, message } = error.failure;
      shop.audit.record(staff, "mcp.refused", code === "not_found" ? "" : subject, { tool: name, cause: code, token });
      return answer({ error: { code, message } }, true);
    }
  }

  function withTools(server: McpServer, bearer: Bearer, call: CallRoute): McpServer {
    for (const [name, tool] of Object.entries(STAFF_TOOLS)) {
      const { description, input: inputSchema, effect } = tool;
      const annotations = { readOnlyHint: effect === "read", destructiveHint: effect === "act" };
      server.registerTool(name, { description, inputSchema, annotations }, (input) =>
        run(name, tool, input, bearer, call),
      );
    }
    return server;
  }

  app.all("/mcp", async (c) => {
    // No page has cause to call it, and one that has had its name pointed at this host must not.
    const origin = c.req.header("origin");
    if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== new URL(c.req.url).host) {
      throw new HttpError({ code: "origin_not_allowed", message: "A web page may not call the MCP server." });
    }
    const bearer = shop.apiTokens.identify(bearerToken(c) ?? "");
    if (!bearer) {
      c.header("WWW-Authenticate", 'Bearer realm="Handrail"');
      throw new HttpError({
        code: "unauthorized",
        message: "Send a staff API token that has not been revoked, as in: Authorization: Bearer TOKEN",
      });
    }
    const { method, url, headers } = c.req.raw;
    const body = method === "POST" ? await readBytes(c.req.raw, MAX_POLICY_BYTES) : undefined;
    const sdk = await import("@modelcontextprotocol/server");
    const options = { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } };
    const handler = sdk.createMcpHandler(
      () => withTools(new sdk.McpServer({ name: "Handrail", version: "1" }, options), bearer, routesAs(app, c)),
      { onerror: (error) => log("warn", "An MCP request failed", { traceId: c.get("traceId"), cause: error.name }) },
    );
    const response = await handler.fetch(new Request(url, { method, headers, body }));
    return c.newResponse(response.body, response);
  });
}
