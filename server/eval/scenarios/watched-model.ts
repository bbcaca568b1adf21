import { isAccountFault } from "../../../schema/api/model-status.ts";
import { failure, type Model, type ModelCall, type ModelRequest } from "../../model/model.ts";

/** More than a blink costs four chats at once. */
const MOST_FAILURES_IN_A_ROW = 20;

/** Nothing tries again after this kind of failure, so each chat ends at once. */
const STOPPED: ModelCall = {
  result: failure("unknown_stop", "the evaluation was stopped"),
  usage: { inputTokens: 0, cacheWriteTokens: 0, cacheReadTokens: 0, outputTokens: 0 },
  microdollars: 0,
};

/**
 * Adds up what an evaluation spends, and stops it once the API serves nobody, as its failures would read as a score.
 * After a stop, for any cause, it makes no more calls.
 */
export class WatchedModel implements Model {
  microdollars = 0;
  readonly #model: Model;
  readonly #stop: AbortController;
  #failuresInARow = 0;

  constructor(model: Model, stop: AbortController) {
    this.#model = model;
    this.#stop = stop;
  }

  ask(request: ModelRequest, signal: AbortSignal): Promise<ModelCall> {
    return this.#watch(signal, (either) => this.#model.ask(request, either));
  }

  stream(request: ModelRequest, signal: AbortSignal, onText: (text: string) => void): Promise<ModelCall> {
    return this.#watch(signal, (either) => this.#model.stream(request, either, onText));
  }

  async #watch(signal: AbortSignal, make: (signal: AbortSignal) => Promise<ModelCall>): Promise<ModelCall> {
    const stopped = this.#stop.signal;
    if (stopped.aborted) return STOPPED;
    const call = await make(AbortSignal.any([signal, stopped]));
    this.microdollars += call.microdollars;
    const { result } = call;
    if (result.type === "reply") this.#failuresInARow = 0;
    else if (result.fault && !signal.aborted) {
      this.#failuresInARow += 1;
      const isFinal = isAccountFault(result.fault) || result.fault === "region";
      if (isFinal || this.#failuresInARow >= MOST_FAILURES_IN_A_ROW) this.#stop.abort(result.detail);
    }
    return stopped.aborted ? STOPPED : call;
  }
}
