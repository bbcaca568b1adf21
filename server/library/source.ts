import { z } from "zod";
import { type Action, type BuiltInKind, builtInKindSchema } from "../../schema/domain/action.ts";
import { writeStatusSchema } from "../../schema/domain/order.ts";
import { rawOrderSchema, rawProductSchema, rawRefundSchema } from "../../schema/domain/raw-order.ts";
import { fail, ok } from "../../schema/result.ts";
import type { OrderSource, Read } from "../ports/order-source.ts";
import type { Log } from "../ports/platform.ts";
import { inTime } from "./deadline.ts";
import type { Source } from "./types.ts";

const outcomeSchema = z.object({
  status: writeStatusSchema,
  reference: z.coerce.string().nullable().default(null),
  message: z.string().nullable().default(null),
  code: z
    .string()
    .nullish()
    .transform((code) => code ?? undefined),
});

/** An exception's text can hold anything, so it goes to the operator's log and never to the model. */
export function toOrderSource(source: Source, log: Log): OrderSource {
  const { id, timezone, money = "major", statuses = {}, writes } = source;

  async function call<Value>(schema: z.ZodType<Value>, work: () => unknown): Read<Value> {
    try {
      return ok(schema.parse(await inTime(work)));
    } catch (error) {
      log("error", "A source failed", { source: id, error });
      return fail("source_unavailable", `The source "${id}" failed.`);
    }
  }

  return {
    id,
    adminUrl: source.adminUrl,
    dialect: { timezone, money, statuses },
    capabilities: {
      actions: writes?.actions ?? [],
      idempotent: writes?.idempotent ?? false,
      recalculatesTax: writes?.recalculatesTax ?? false,
      restocks: writes?.restocks ?? false,
      settlesExchanges: false,
      refundsUnshipped: false,
    },
    async listOrders(email) {
      const read = await call(z.array(rawOrderSchema), () => source.listOrders(email));
      return read.ok ? ok({ orders: read.value, incomplete: false }) : read;
    },
    getOrder: (orderId) => call(rawOrderSchema.nullable().default(null), () => source.getOrder(orderId)),
    listRefunds: (orderId) =>
      call(z.array(rawRefundSchema).nullable().default(null), () => source.listRefunds?.(orderId)),
    findProducts: (by) => call(z.array(rawProductSchema).default([]), () => source.findProducts?.(by)),
    async write(key, action) {
      const own = (): Action & { kind: BuiltInKind } => ({
        ...structuredClone(action),
        kind: builtInKindSchema.parse(action.kind),
      });
      const sent = await call(outcomeSchema, () => writes?.run(key, own()));
      return sent.ok ? sent.value : { status: "unknown", reference: null, message: sent.error.message };
    },
  };
}
