import { z } from "zod";
import { type Condition, conditionSchema, type Reason, reasonSchema } from "../../schema/domain/action.ts";
import type { Units } from "../../schema/domain/order.ts";

// Objects drop unknown keys, so an amount or an email that a model adds is never seen by a tool.

/** Models often send an id made of digits as a number. */
export const id = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string().trim().min(1).max(200),
);

/** Models sometimes change the case of an enum's value. */
export function anyCase<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), schema);
}

export const orderId = id.describe('Such as "1001", or "source:number" where two of their orders share a number.');

export const item = z.object({
  line_id: id.describe("The `id` of one of the order's lines. Never a name or a product id."),
  quantity: z.int().min(1).describe("How many units of that line, at most its `claimable`."),
});

export const items = z.array(item).min(1).max(100);

export const reason = anyCase(reasonSchema);

export const condition = anyCase(conditionSchema)
  .nullish()
  .describe(
    "Only if the customer has told you: never guess it. unopened: still sealed. opened: unpacked but not used. " +
      "Items in different states go in separate calls.",
  );

/** The part of a request that holds a declared state. */
export function declared(input: { condition?: Condition | null }): { condition?: Condition } {
  return input.condition ? { condition: input.condition } : {};
}

export function toUnits(picked: z.infer<typeof items>): Units[] {
  return picked.map(({ line_id, quantity }) => ({ id: line_id, quantity }));
}

export const itemsInput = z.object({
  order_id: orderId,
  items: items.describe("Only the units that the customer asked about."),
  reason: reason.describe(
    "The customer's own reason. damaged: broken or faulty. wrong_item: not what they ordered. missing_item: the " +
      "parcel came without it. not_received: the parcel never came. " +
      "changed_mind: unwanted, or the right item does not fit or suit. other: none of these. Ask if they gave none.",
  ),
  condition,
});

/** What `itemsInput` asks for. */
export function toAsk(input: z.infer<typeof itemsInput>): { lines: Units[]; reason: Reason; condition?: Condition } {
  return { lines: toUnits(input.items), reason: input.reason, ...declared(input) };
}
