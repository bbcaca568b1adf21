import type Anthropic from "@anthropic-ai/sdk";

type ReplyBlock = { type: "text"; text: string } | { type: "tool_use"; name: string; input: unknown };

/** `before_stop` is after all content, where only the stop reason and `message_stop` are missing. */
export type Point = "before_headers" | "before_text" | "mid_text" | "mid_tool_input" | "before_stop";

type Interruption = { at: Point } & (
  | { kind: "error_event"; type: string }
  | { kind: "drop" | "end" }
  | { kind: "stall"; wait: () => Promise<void> }
);

export interface HttpError {
  status: number;
  type: string;
  message: string;
  errorCode?: string;
  headers?: Record<string, string>;
}

export interface Reply {
  blocks: ReplyBlock[];
  /** Default: `tool_use` when there are calls, else `end_turn`. */
  stopReason?: Anthropic.StopReason | (string & {}) | null;
  stopDetails?: Anthropic.RefusalStopDetails;
  usage?: Partial<Anthropic.Usage>;
  interruption?: Interruption;
  /** Text before a tool call stays text, as it may with any model. */
  keepsText?: boolean;
  /** How many deltas a text is streamed in. Default: 4. */
  deltas?: number;
  error?: HttpError;
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  504: "timeout_error",
  529: "overloaded_error",
};

export function text(words: string): Reply {
  return { blocks: [{ type: "text", text: words }] };
}

export function call(name: string, input: unknown = {}): Reply {
  return { blocks: [{ type: "tool_use", name, input }] };
}

/** One reply of several parts: `together(text("One moment."), call(...), call(...))`. With none, an empty reply. */
export function together(...parts: Reply[]): Reply {
  return { blocks: parts.flatMap((part) => part.blocks) };
}

/** `together`, for a test of what happens when text before a tool call does arrive. */
export function aloud(...parts: Reply[]): Reply {
  return { ...together(...parts), keepsText: true };
}

export function stop(stopReason: Reply["stopReason"], reply = together(), stopDetails?: Reply["stopDetails"]): Reply {
  return { ...reply, stopReason, stopDetails };
}

export function refusal(category: Anthropic.RefusalStopDetails["category"] = null, reply = together()): Reply {
  return stop("refusal", reply, { type: "refusal", category, explanation: null });
}

/** The router's answer: `routeTo("orders", { specialist: "refunds", summary: "A broken mug" })`. */
export function routeTo(
  ...concerns: (
    | string
    | { specialist: string; summary: string; needs?: string; order_id?: string; language?: string }
  )[]
): Reply {
  const spelledOut = concerns.map((concern) =>
    typeof concern === "string" ? { specialist: concern, summary: `A request for ${concern}` } : concern,
  );
  return text(JSON.stringify({ concerns: spelledOut }));
}

/** The second look's answer: `findings({ type: "claimed_refund" })`. With none, the reply was fine. */
export function findings(...found: Record<string, string>[]): Reply {
  return text(JSON.stringify({ findings: found }));
}

export function httpError(status: number, details: Partial<HttpError> = {}): Reply & { error: HttpError } {
  const type = ERROR_TYPES[status] ?? "api_error";
  return { blocks: [], error: { status, type, message: `Scripted ${type}`, ...details } };
}

/** An SSE `error` event after a 200. A request that does not stream gets a 529. */
export function errorEvent(at: Point, reply: Reply, type = "overloaded_error"): Reply {
  return { ...reply, interruption: { kind: "error_event", at, type } };
}

export function dropConnection(at: Point, reply: Reply = together()): Reply {
  return { ...reply, interruption: { kind: "drop", at } };
}

/** The response ends cleanly, with no `message_stop`. */
export function endEarly(at: Point, reply: Reply): Reply {
  return { ...reply, interruption: { kind: "end", at } };
}

/** Holds the reply until `release()`. `reached` resolves once a request is being held. */
export function stall(at: Point, reply: Reply): Reply & { reached: Promise<void>; release(): void } {
  let arrive = (): void => {};
  let release = (): void => {};
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const wait = (): Promise<void> => {
    arrive();
    return released;
  };
  return { ...reply, interruption: { kind: "stall", at, wait }, reached, release };
}
