import Anthropic from "@anthropic-ai/sdk";
import type { Message, MessageCreateParamsNonStreaming } from "@anthropic-ai/sdk/resources/messages";
import type { Usage } from "../../schema/trace.ts";
import type { Fetch, ModelSettings } from "../ports/platform.ts";
import { type ModelFailure, type ModelReply, readError, readMessage } from "./reply.ts";

export type ModelRequest = MessageCreateParamsNonStreaming;

export interface ModelCall {
  outcome: ModelReply | ModelFailure;
  usage: Usage;
}

/** Short enough that a stalled call leaves the turn time for another. */
const SILENCE_MS = 25_000;

const clients = new WeakMap<ModelSettings, Anthropic>();

/** One attempt at a time, with failures as values. Retries belong to the turn, which counts and bounds them. */
export class Model {
  readonly #client: Anthropic;

  constructor(settings: ModelSettings, fetch: Fetch) {
    this.#client =
      clients.get(settings) ??
      new Anthropic({
        apiKey: settings.apiKey,
        baseURL: settings.baseUrl,
        fetch: (input, init) => fetch(input, init),
        maxRetries: 0,
        timeout: SILENCE_MS,
        streamIdleTimeout: SILENCE_MS,
        logLevel: "off",
        openTelemetry: false,
      });
    clients.set(settings, this.#client);
  }

  /** For structured output, which the SDK's stream helper would parse before `stop_reason` could be read. */
  async ask(request: ModelRequest, signal: AbortSignal): Promise<ModelCall> {
    try {
      const message = await this.#client.messages.create(request, { signal });
      return { outcome: readMessage(message), usage: usageOf(message) };
    } catch (error) {
      return { outcome: readError(error), usage: usageOf(undefined) };
    }
  }

  async stream(request: ModelRequest, signal: AbortSignal, onText: (text: string) => void): Promise<ModelCall> {
    const stream = this.#client.messages.stream(request, { signal });
    let started: Message | undefined;
    stream.on("streamEvent", (_event, snapshot) => {
      started = snapshot;
    });
    stream.on("text", onText);
    try {
      const message = await stream.finalMessage();
      return { outcome: readMessage(message), usage: usageOf(message) };
    } catch (error) {
      // A stream that broke off is billed as far as it got.
      return { outcome: readError(error), usage: usageOf(started) };
    }
  }
}

function usageOf(message: Message | undefined): Usage {
  return {
    inputTokens: message?.usage.input_tokens ?? 0,
    cacheWriteTokens: message?.usage.cache_creation_input_tokens ?? 0,
    cacheReadTokens: message?.usage.cache_read_input_tokens ?? 0,
    outputTokens: message?.usage.output_tokens ?? 0,
  };
}
