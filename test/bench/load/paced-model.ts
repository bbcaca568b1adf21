// The strict stand-in sends a reply at once, and checking each request would take the CPU that is being measured.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { composeMessage } from "../../stand-ins/messages-api/compose.ts";
import { findings, routeTo } from "../../stand-ins/messages-api/replies.ts";
import { isRouterRequest, isSecondLookRequest, type MessagesRequest } from "../../stand-ins/messages-api/request.ts";
import { sendMessage } from "../../stand-ins/messages-api/wire.ts";

export const STREAM_MS = 3000;
const PIECES = 30;

/** Differs from one reply to the next, as a reply that repeats itself counts as making no progress. */
function piecesFor(reply: number): string[] {
  const word = (seed: number): string => (seed * 7919).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  return Array.from({ length: PIECES }, (_, piece) => `Sample ${word(reply * PIECES + piece)}. `);
}

async function stream(response: ServerResponse, model: string, pieces: string[]): Promise<void> {
  const send = (type: string, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const start = performance.now();
  const usage = { input_tokens: 100, output_tokens: 80 };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: "msg_paced", type: "message", role: "assistant", model, content: [], usage },
  });
  send("content_block_start", { index: 0, content_block: { type: "text", text: "" } });
  for (const [index, text] of pieces.entries()) {
    send("content_block_delta", { index: 0, delta: { type: "text_delta", text } });
    await sleep(Math.max(0, start + ((index + 1) * STREAM_MS) / PIECES - performance.now()));
  }
  send("content_block_stop", { index: 0 });
  send("message_delta", { delta: { stop_reason: "end_turn" }, usage });
  send("message_stop");
  response.end();
}

/** Routes and takes the second look at once. A specialist's 60 words begin at once and take `STREAM_MS`. */
export async function startPacedModel() {
  const replies = new Set<string>();
  const server = createServer({ keepAliveTimeout: 60_000 }, async (incoming, response) => {
    const request = (await json(incoming)) as MessagesRequest;
    const quick = isRouterRequest(request) ? routeTo("general") : isSecondLookRequest(request) && findings();
    if (quick) return sendMessage(response, composeMessage(request, quick, new Set()), request.stream === true, quick);
    const pieces = piecesFor(replies.size);
    replies.add(pieces.join("").trim());
    await stream(response, request.model, pieces);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    replies,
    env: { ANTHROPIC_API_KEY: "stand-in-key", ANTHROPIC_BASE_URL: url },
    close: () => server.close().closeAllConnections(),
  };
}
