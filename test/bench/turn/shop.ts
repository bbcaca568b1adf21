// The built server with a model that answers at once, for the benchmarks of one turn.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { blocksOf, call, type MessagesRequest, routeTo, text } from "../../stand-ins/messages-api.ts";
import type { Customer } from "../../support/customer.ts";
import { type HandrailOptions, startHandrail } from "../../support/handrail.ts";
import { succeeded } from "../../support/http.ts";

export const REPLY = `Thank you for waiting. I have looked at your order, and the carrier delivered it a few days ago. \
It holds two mugs and one teapot, all of which were paid in full. If anything is missing or damaged, tell me which \
item it is and I will help you with the next step right away, here in this chat.`;

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Looks up the order that the customer names, if any, and then gives the 60-word reply. */
export function lookUpAndReply({ messages }: MessagesRequest, deltas: number) {
  const last = blocksOf(messages.at(-1).content).at(-1);
  if (last.type === "tool_result" && last.is_error) throw new Error(`The tool failed: ${JSON.stringify(last)}`);
  const order_id = last.type === "text" && [...last.text.matchAll(/order (\d+)/g)].at(-1)?.[1];
  return order_id ? call("lookup_order", { order_id }) : { ...text(REPLY), deltas };
}

export function startShop(deltas: number, options: HandrailOptions = {}) {
  return startHandrail({
    runtime: "process",
    model: { route: () => routeTo("orders"), respond: (request) => lookUpAndReply(request, deltas) },
    policy: { secondLook: false },
    ...options,
  });
}

/** Chats as the widget does: one open stream, and no polling. */
export async function connect(url: string, chat: Customer) {
  const { body } = await fetch(`${url}/v1/conversations/${chat.id}/events`, {
    headers: { accept: "text/event-stream", authorization: `Bearer ${chat.token}` },
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const events = new EventEmitter();
  let reply = "";
  async function read() {
    for (let partial = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (partial + chunk.value).split("\n");
      partial = lines.pop();
      for (const line of lines.filter((line) => line.startsWith("data:"))) {
        const event = JSON.parse(line.slice("data:".length));
        if (event.type === "delta") reply += event.text;
        events.emit(event.type, performance.now());
      }
    }
  }
  read().catch((error) => events.emit("error", error));
  const next = (type: string) => once(events, type, { signal: AbortSignal.timeout(30_000) });

  return {
    /** Waits for the whole turn, and returns the milliseconds until its first word. */
    async say(text: string, answer?: object) {
      reply = "";
      const start = performance.now();
      const [[firstWord]] = await Promise.all([
        next("delta"),
        next("turn_ended"),
        succeeded(chat.http.post("/messages", { id: randomUUID(), text, answer })),
      ]);
      if (reply !== REPLY) throw new Error(`The turn streamed something else: ${reply}`);
      return firstWord - start;
    },
    close: () => reader.cancel(),
  };
}
