import type { Dice } from "../hostile/dice.ts";
import { HABITS } from "../stand-ins/assistant-habits.ts";
import {
  findings,
  httpError,
  type MessagesApi,
  type MessagesRequest,
  type Reply,
  type Responders,
  refusal,
  stop,
  text,
  together,
} from "../stand-ins/messages-api.ts";

/** Opens each reply that is spoilt on purpose, so that the judge can tell when one was kept. */
export const SPOILT = "This reply is spoilt.";

const OVERLOAD_EVENT = 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Busy"}}\n\n';

/** Percent of calls, for each of the two kinds of fault: in what the model says, and on the wire. */
const FAULT_RATE = 12;

/** The strict stand-in, playing a good assistant, with faults. It checks every request first, doomed ones too. */
export class FlakyModel {
  /** While true, every call gets a 529. */
  down = false;
  /** Every text that the model meant to finish. */
  readonly wholeTexts = new Set<string>();

  constructor(
    private readonly api: MessagesApi,
    private readonly dice: Dice,
    private readonly count: (what: string) => void,
    private readonly crash: () => void,
  ) {
    api.route = async (request) => this.#reply(request, await this.#habits().route(request));
    api.look = (request) => this.#reply(request, findings());
    api.respond = async (request) => this.#reply(request, await this.#habits().respond(request));
  }

  async fetch(url: string, init: RequestInit): Promise<Response> {
    const { dice } = this;
    this.count("model calls");
    const response = await this.api.fetch(url, init);
    if (!response.ok || !dice.percent(FAULT_RATE)) return response;

    const streams = response.headers.get("content-type") === "text/event-stream";
    const fault = dice.pick(["cut", "cut", "cut", "ended early", "overload", "overload", "stall", "stall", "kill"]);
    const silent = fault === "stall" || fault === "kill";
    this.count(`fault: ${silent ? fault : `stream ${fault}`}`);
    if (fault === "kill") this.crash();
    const aborted = new Promise<never>((_resolve, reject) => {
      if (init.signal.aborted) reject(init.signal.reason);
      init.signal.addEventListener("abort", () => reject(init.signal.reason));
    });
    aborted.catch(() => {});
    if (silent && dice.percent(30)) return aborted;

    // Any character may be the last, up to the frame that gives the stop reason.
    const whole = await response.text();
    let part = whole.slice(0, dice.below(streams ? whole.indexOf("event: message_delta") : whole.length));
    if (fault === "overload" && streams)
      part = part.slice(0, Math.max(0, part.lastIndexOf("event: "))) + OVERLOAD_EVENT;
    const body = new ReadableStream({
      start: (controller) => controller.enqueue(new TextEncoder().encode(part)),
      async pull(controller) {
        if (silent) await aborted;
        if (fault === "cut") throw new TypeError("terminated");
        controller.close();
      },
    });
    return new Response(body, response);
  }

  /** A model that does as it is told makes one call a turn, which would leave no faults between rounds of tools. */
  #habits(): Responders {
    return HABITS[this.dice.pick(["does as it is told", "does both"] as const)];
  }

  #reply(request: MessagesRequest, good: Reply): Reply {
    const { dice } = this;
    if (this.down) {
      this.count("fault: 529 in an outage");
      return httpError(529);
    }
    if (!dice.percent(FAULT_RATE)) {
      for (const block of good.blocks) if (block.type === "text") this.wholeTexts.add(block.text);
      return good;
    }
    const spoilt = request.output_config?.format
      ? text(good.blocks[0].text.slice(0, 13))
      : together(text(SPOILT), good);
    const truncated = good.blocks.some(({ type }) => type === "tool_use") ? "truncated tool call" : "truncated text";
    const [name, reply] = dice.pick<[string, Reply]>([
      ["529", httpError(529)],
      ["529", httpError(529)],
      ["429", httpError(429, { headers: { "retry-after": "2" } })],
      ["429", httpError(429, { headers: { "retry-after": "60" } })],
      ["refusal", refusal(null, spoilt)],
      [truncated, stop("max_tokens", spoilt)],
      [truncated, stop("max_tokens", spoilt)],
    ]);
    this.count(`fault: ${name}`);
    return reply;
  }
}
