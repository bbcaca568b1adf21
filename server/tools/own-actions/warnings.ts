import type { OwnAction } from "../../ports/own-action.ts";
import type { Log } from "../../ports/platform.ts";

/** Logs what goes wrong in an action's calls, as a customer is only told that it is not possible now. */
export function withWarnings(action: OwnAction, log: Log): OwnAction {
  const { id, choices, quote, send } = action;
  const warn = (call: string, cause: string | null): void =>
    log("warn", "A call of an own action failed", { actionId: id, call, cause });
  return {
    ...action,
    choices:
      choices &&
      (async (asker) => {
        const read = await choices(asker);
        if (!read.ok && read.error.code === "source_unavailable") warn("choices", read.error.message);
        if (read.ok && read.value.size === 0) warn("choices", "The answer names none of the action's inputs.");
        return read;
      }),
    quote:
      quote &&
      (async (call) => {
        const read = await quote(call);
        if (!read.ok && read.error.code === "source_unavailable") warn("quote", read.error.message);
        if (read.ok && !read.value) warn("quote", "The answer needs a currency, and an amount of zero or more in it.");
        return read;
      }),
    async send(key, call, amount) {
      const outcome = await send(key, call, amount);
      // The shop's message may quote the customer's values, so it stays on the ticket.
      if (outcome.status === "unknown" || outcome.status === "failed") warn("run", `Its outcome is ${outcome.status}.`);
      return outcome;
    },
  };
}
