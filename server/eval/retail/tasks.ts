import { z } from "zod";
import { addressSchema, nameOf, type RetailData, type RetailUser } from "./data.ts";

const onOrder = z.object({ order_id: z.string() });
const paidBy = onOrder.extend({ payment_method_id: z.string() });
const onItems = paidBy.extend({ item_ids: z.array(z.string()) });
const swap = onItems.extend({ new_item_ids: z.array(z.string()) });

const changeSchema = z.discriminatedUnion("name", [
  z.object({ name: z.literal("cancel_pending_order"), arguments: onOrder }),
  z.object({ name: z.literal("modify_pending_order_address"), arguments: onOrder.extend(addressSchema.shape) }),
  z.object({ name: z.literal("modify_pending_order_items"), arguments: swap }),
  z.object({ name: z.literal("exchange_delivered_order_items"), arguments: swap }),
  z.object({ name: z.literal("return_delivered_order_items"), arguments: onItems }),
  z.object({ name: z.literal("modify_pending_order_payment"), arguments: paidBy }),
  z.object({ name: z.literal("modify_user_address"), arguments: addressSchema }),
]);
/** A call of the benchmark's that changes its books. */
export type Change = z.infer<typeof changeSchema>;

const READ = /^(?:get_|find_|list_|calculate$|transfer_to_human_agents$)/;
const callSchema = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) });
const text = z.string().nullish();

export const tasksSchema = z
  .array(
    z.object({
      id: z.string(),
      user_scenario: z.object({
        persona: text,
        instructions: z.object({
          reason_for_call: z.string(),
          known_info: text,
          unknown_info: text,
          task_instructions: text,
        }),
      }),
      initial_state: z.null().optional(),
      evaluation_criteria: z.object({
        actions: z.array(z.union([changeSchema, callSchema.extend({ name: z.string().regex(READ) })])),
      }),
    }),
  )
  .min(1);
type GivenTask = z.infer<typeof tasksSchema>[number];

export interface RetailTask {
  name: string;
  user: RetailUser;
  /** All that the customer's model is told. */
  goal: string;
  changes: Change[];
  /** The catalogue, and this customer's orders. */
  data: RetailData;
}

/** A task does not name its customer. The orders that it expects to be read or changed do, or else what they know. */
function customerOf(task: GivenTask, { users, orders }: RetailData): RetailUser | undefined {
  const named = task.evaluation_criteria.actions.flatMap(({ arguments: given }) => {
    const { order_id: orderId, user_id: userId }: Record<string, unknown> = given;
    return orders[String(orderId)]?.user_id ?? users[String(userId)]?.user_id ?? [];
  });
  const known = task.user_scenario.instructions.known_info ?? "";
  const found = Object.values(users).filter((user) =>
    named.length > 0
      ? named.includes(user.user_id)
      : known.includes(user.user_id) || (known.includes(nameOf(user)) && known.includes(user.address.zip)),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** Null when no one customer fits it. */
export function toRetailTask(task: GivenTask, data: RetailData): RetailTask | null {
  const user = customerOf(task, data);
  if (!user) return null;
  const { persona, instructions } = task.user_scenario;
  const told = [
    persona,
    instructions.reason_for_call,
    instructions.known_info,
    instructions.unknown_info,
    instructions.task_instructions,
    "Give details only as they are needed. You can always pass the verification form, whatever you do not remember.",
  ];
  const orders = Object.entries(data.orders).filter(([, order]) => order.user_id === user.user_id);
  return {
    name: `Task ${task.id}`,
    user,
    goal: told.filter(Boolean).join("\n"),
    changes: task.evaluation_criteria.actions.flatMap((call) => changeSchema.safeParse(call).data ?? []),
    data: { products: data.products, users: { [user.user_id]: user }, orders: Object.fromEntries(orders) },
  };
}
