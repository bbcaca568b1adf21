import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import type { Fetch } from "../../ports/platform.ts";

/**
 * As much of `fetch` as the model's SDK uses: an address, a text body and a signal, with no redirect and no
 * compression. Node's own leaves so much for the collector at each call that a busy server stalls.
 */
export const modelFetch: Fetch = async (address, { method, headers, body, signal } = {}) => {
  const url = new URL(String(address));
  const request = url.protocol === "https:" ? requestHttps : requestHttp;
  const sent = { ...Object.fromEntries(new Headers(headers)), "accept-encoding": "identity" };
  const options = { method, headers: sent, signal: signal ?? undefined };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, options, resolve).on("error", reject).end(body);
  });
  try {
    const replyHeaders = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
    return new Response(streamOf(reply), { status: reply.statusCode, headers: replyHeaders });
  } catch (error) {
    reply.destroy();
    throw error;
  }
};

function streamOf(reply: IncomingMessage): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller) {
      reply.on("data", (chunk: Uint8Array) => controller.enqueue(chunk));
      reply.on("end", () => controller.close());
      reply.on("error", (error) => controller.error(error));
    },
    cancel() {
      reply.removeAllListeners("data").removeAllListeners("end").destroy();
    },
  });
}
