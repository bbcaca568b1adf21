import type { Client } from "@modelcontextprotocol/client";
import type { McpServerConfig } from "../../../schema/config/mcp.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { networkCause, secretsIn, vendorMessage } from "../../normalize/vendor-message.ts";
import type { Fetch } from "../../ports/platform.ts";
import { within } from "../../ports/waiting.ts";
import { readRefusal } from "../../sources/request.ts";

const MAX_REPLY_BYTES = 5_000_000;
const GOODBYE_MS = 500;

export interface McpServer {
  config: McpServerConfig;
  fetch: Fetch;
}

/**
 * A failure's message completes "The server …" and quotes nothing of the exchange. `said` is the server's own reason,
 * less secrets, which is for the operator and not for the model.
 */
type Exchange<Value> = Result<Value, "unreachable" | "timeout" | "refused"> & { said?: string | null };

/** Runs a read, and once more if the server could not be reached, all inside one deadline. It never rejects. */
export async function askServer<Value>(
  server: McpServer,
  deadlineMs: number,
  read: (client: Client) => Promise<Value>,
): Promise<Exchange<Value>> {
  const deadline = Date.now() + deadlineMs;
  const first = await askServerOnce(server, deadlineMs, read);
  return first.ok || first.error.code !== "unreachable" ? first : askServerOnce(server, deadline - Date.now(), read);
}

/** A session of its own each time: chats share no state on the server, and Workers cannot share a connection. */
export async function askServerOnce<Value>(
  { config, fetch }: McpServer,
  deadlineMs: number,
  read: (client: Client) => Promise<Value>,
): Promise<Exchange<Value>> {
  const sdk = await import("@modelcontextprotocol/client");
  const controller = new AbortController();
  let status = 0;
  let said: string | null = null;
  const client = new sdk.Client({ name: "Handrail", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const transport = new sdk.StreamableHTTPClientTransport(new URL(config.url), {
    requestInit: { headers: config.headers },
    async fetch(url, init) {
      // Declines the standing stream of notifications, which a session this short has no use for.
      if ((init?.method ?? "GET") === "GET") return new Response(null, { status: 405 });
      // A redirect would carry the keys elsewhere.
      const response = await fetch(String(url), { ...init, redirect: "manual", signal: controller.signal });
      status = response.status;
      if (response.ok) return capped(response);
      const text = await capped(response).text();
      said = (await readRefusal(new Response(text), config)).said;
      return new Response(text || null, { status, headers: response.headers });
    },
  });
  const reading = client
    .connect(transport)
    .then(() => read(client))
    .then(ok, (error: unknown): Exchange<Value> => {
      if (status === 0) return fail("unreachable", `could not be reached${networkCause(error)}`);
      if (status < 300) {
        const reason =
          error instanceof sdk.ProtocolError ? vendorMessage(error.message, secretsIn(config.headers)) : null;
        return { ...fail("refused", "answered with an error, or not in MCP"), said: reason };
      }
      return { ...fail(status >= 500 ? "unreachable" : "refused", `answered with HTTP ${status}`), said };
    });
  const outcome = await within(deadlineMs, reading);
  await within(GOODBYE_MS, transport.terminateSession()).catch(() => null);
  controller.abort();
  await client.close().catch(() => null);
  return outcome ?? fail("timeout", "did not answer in time");
}

function capped(response: Response): Response {
  if (!response.body || response.status === 204) return response;
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      bytes += chunk.byteLength;
      if (bytes > MAX_REPLY_BYTES) stream.error(new Error("The reply is too large"));
      else stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(limit), { status: response.status, headers: response.headers });
}
