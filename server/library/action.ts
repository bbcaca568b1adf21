import { z } from "zod";
import type { Declaration } from "../../schema/config/own-actions.ts";
import { writeStatusSchema } from "../../schema/domain/order.ts";
import { fail, ok } from "../../schema/result.ts";
import type { OwnAction, OwnAsker, OwnRead } from "../ports/own-action.ts";
import type { Log } from "../ports/platform.ts";
import { ownAction } from "../tools/own-actions/transport.ts";
import { inTime } from "./deadline.ts";
import type { OwnAction as CodedAction } from "./types.ts";

const outcomeSchema = z.object({
  status: writeStatusSchema,
  id: z.coerce.string().nullish(),
  message: z.string().nullish(),
});

/** An exception's text can hold anything, so it goes to the log and no further. */
export function toOwnAction(declared: Declaration, coded: CodedAction, log: Log): OwnAction {
  const { choices, quote } = coded;
  const about = ({ customer, order }: OwnAsker): Parameters<NonNullable<typeof choices>>[0] => ({
    customer: { ...customer },
    orderId: order?.number ?? null,
    source: order?.source ?? null,
  });

  async function call<Value>(work: () => Value | Promise<Value>): OwnRead<Value> {
    try {
      return ok(await inTime(work));
    } catch (error) {
      log("error", "An own action failed", { actionId: declared.id, error });
      return fail("source_unavailable", "failed, and the log has the error");
    }
  }

  return ownAction(declared, {
    choices: choices && ((asker) => call(() => choices.call(coded, about(asker)))),
    quote:
      quote &&
      (async ({ input, ...asker }) => {
        const quoted = await call(() => quote.call(coded, { ...about(asker), input: { ...input } }));
        return quoted.ok && quoted.value === null ? fail("not_allowed", "has no quote for this") : quoted;
      }),
    async send({ key, input, money, ...asker }) {
      const sent = await call(async () =>
        outcomeSchema.parse(await coded.run({ key, ...about(asker), input, ...money })),
      );
      if (!sent.ok) return { status: "unknown", reference: null, message: sent.error.message };
      const { status, id, message } = sent.value;
      return { status, reference: id ?? null, message: message && status !== "succeeded" ? `said: ${message}` : null };
    },
    check: async () => [],
  });
}
