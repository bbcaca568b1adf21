import type { ServerResponse } from "node:http";
import type Anthropic from "@anthropic-ai/sdk";
import { type HttpError, httpError, type Point, type Reply } from "./replies.ts";

type Frame = { type: string; [field: string]: unknown };

export function sendError(response: ServerResponse, { status, type, message, errorCode, headers }: HttpError): void {
  response.writeHead(status, { "content-type": "application/json", "request-id": "req_stand_in", ...headers });
  const details = errorCode ? { details: { error_code: errorCode } } : {};
  response.end(JSON.stringify({ type: "error", error: { type, message, ...details }, request_id: "req_stand_in" }));
}

export async function sendMessage(
  response: ServerResponse,
  message: Anthropic.Message,
  streaming: boolean,
  { interruption, deltas }: Pick<Reply, "interruption" | "deltas">,
): Promise<void> {
  // A plain response has no middle, so every interruption comes before it.
  if (interruption && (!streaming || interruption.at === "before_headers")) {
    if (interruption.kind === "error_event") return sendError(response, httpError(529, interruption).error);
    if (interruption.kind !== "stall") return void response.destroy();
    await interruption.wait();
    return sendMessage(response, message, streaming, { deltas });
  }
  response.writeHead(200, {
    "content-type": streaming ? "text/event-stream" : "application/json",
    "request-id": "req_stand_in",
  });
  if (!streaming) return void response.end(JSON.stringify(message));

  const steps = [...stepsOf(message, deltas)];
  const cut = interruption ? steps.indexOf(interruption.at) : steps.length;
  if (cut === -1) throw new Error(`The scripted reply has no ${interruption?.at} point`);
  await write(response, steps.slice(0, cut));
  if (interruption?.kind === "drop") return void response.socket?.end();
  if (interruption?.kind === "error_event") {
    await write(response, [{ type: "error", error: { type: interruption.type, message: "Scripted error event" } }]);
  }
  if (interruption?.kind === "stall") {
    await interruption.wait();
    await write(response, steps.slice(cut));
  }
  response.end();
}

function write(response: ServerResponse, steps: (Frame | Point)[]): Promise<void> {
  const frames = steps.filter((step) => typeof step !== "string");
  const body = frames.map((frame) => `event: ${frame.type}\ndata: ${JSON.stringify(frame)}\n\n`).join("");
  return new Promise((resolve) => response.write(body, () => resolve()));
}

/** The frames of a streamed message, with the points at which it can be interrupted. */
function* stepsOf(message: Anthropic.Message, deltas?: number): Generator<Frame | Point> {
  const { content, stop_reason, stop_details, stop_sequence, usage } = message;
  const opening = { content: [], stop_reason: null, stop_details: null, usage: { ...usage, output_tokens: 1 } };
  yield { type: "message_start", message: { ...message, ...opening } };
  yield { type: "ping" };
  yield "before_text";
  for (const [index, block] of content.entries()) {
    const start = (empty: object): Frame => ({
      type: "content_block_start",
      index,
      content_block: { ...block, ...empty },
    });
    const delta = (change: Frame): Frame => ({ type: "content_block_delta", index, delta: change });
    if (block.type === "thinking") {
      yield start({ signature: "" });
      yield delta({ type: "signature_delta", signature: block.signature });
    } else if (block.type === "text") {
      yield start({ text: "" });
      yield* inPieces(block.text, "mid_text", (text) => delta({ type: "text_delta", text }), deltas);
    } else if (block.type === "tool_use") {
      yield start({ input: {} });
      const json = JSON.stringify(block.input);
      yield* inPieces(json, "mid_tool_input", (partial_json) => delta({ type: "input_json_delta", partial_json }));
    }
    yield { type: "content_block_stop", index };
  }
  yield "before_stop";
  yield { type: "message_delta", delta: { stop_reason, stop_details, stop_sequence }, usage };
  yield { type: "message_stop" };
}

function* inPieces(whole: string, middle: Point, frame: (piece: string) => Frame, count = 4): Generator<Frame | Point> {
  const characters = [...whole];
  const size = Math.ceil(characters.length / count);
  for (let start = 0; start < characters.length; start += size) {
    yield frame(characters.slice(start, start + size).join(""));
    if (start === 0) yield middle;
  }
}
