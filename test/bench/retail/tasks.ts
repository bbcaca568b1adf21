// Turns a task's expected actions into Handrail's tool calls and the writes that they should cause.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { RetailData, RetailOrder } from "../../../server/eval/retail/data.ts";
import type { WriteKind } from "../../stand-ins/order-api/books.ts";

const READ = /^(get_|find_|list_|calculate$)/;
const ACCOUNT_MOVE = "modify_user_address";
export const ACCOUNT_TOOL = "action__change_account_address";
const CANCEL_REASONS = { "no longer needed": "changed_mind", "ordered by mistake": "other" };

const actionSchema = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) });
const tasksSchema = z
  .array(z.object({ id: z.string(), evaluation_criteria: z.object({ actions: z.array(actionSchema) }) }))
  .min(1);
const itemsSchema = z.object({ item_ids: z.array(z.string()) });
const swapSchema = itemsSchema.extend({ new_item_ids: z.array(z.string()), payment_method_id: z.string() });

interface Translation {
  specialist: string;
  tool: string;
  input: object;
  /** What the source should be sent, but for the key. Worked out with none of Handrail's code. */
  write: { kind: WriteKind; body: object };
  /** The task's own shop would refuse it, as the gift card does not cover the difference. */
  unaffordable?: boolean;
}

export interface Step extends Translation {
  /** The action's name in the task. */
  name: string;
  order: RetailOrder;
}

export interface Task {
  id: string;
  steps: Step[];
  accountMoves: { email: string; input: object }[];
  /** The names of its other actions that are not reads. */
  leftOut: string[];
}

type Translate = (given: Record<string, unknown>, order: RetailOrder, data: RetailData) => Translation;

const cents = (price: number) => Math.round(price * 100);

/** A repeated item id means the order's next line with that variant. */
function linesOf(order: RetailOrder, itemIds: string[]) {
  const left = order.items.map((item, index) => ({ ...item, id: String(index + 1) }));
  return itemIds.map((itemId) => {
    const index = left.findIndex(({ item_id }) => item_id === itemId);
    if (index < 0) throw new Error(`Order ${order.order_id} has no item ${itemId}`);
    return left.splice(index, 1)[0];
  });
}

const cancel: Translate = (given) => {
  const body = { reason: CANCEL_REASONS[String(given.reason)] };
  return { specialist: "orders", tool: "cancel_order", input: body, write: { kind: "cancel", body } };
};

const changeAddress: Translate = (given, order, { users }) => {
  const { first_name, last_name } = users[order.user_id].name;
  const { address1: line1, address2: line2, city, state: region, zip: postalCode, country } = given;
  const body = { address: { name: `${first_name} ${last_name}`, line1, line2, city, region, postalCode, country } };
  return { specialist: "orders", tool: "change_address", input: body, write: { kind: "address", body } };
};

const startReturn: Translate = (given, order) => {
  const lines = linesOf(order, itemsSchema.parse(given).item_ids).map(({ id }) => ({ id, quantity: 1 }));
  const reason = "changed_mind";
  return {
    specialist: "refunds",
    tool: "start_return",
    input: { items: lines.map(({ id, quantity }) => ({ line_id: id, quantity })), reason },
    write: { kind: "returns", body: { reason, lines } },
  };
};

const exchange: Translate = (given, order, { products, users }) => {
  const { item_ids, new_item_ids, payment_method_id } = swapSchema.parse(given);
  const bought = linesOf(order, item_ids);
  const lines = bought.map(({ id }, index) => ({ id, quantity: 1, variantId: new_item_ids[index] }));
  const difference = bought
    .map(
      ({ product_id, price }, index) => cents(products[product_id].variants[new_item_ids[index]].price) - cents(price),
    )
    .reduce((sum, step) => sum + step);
  const { balance } = users[order.user_id].payment_methods[payment_method_id];
  return {
    specialist: "refunds",
    tool: "exchange_items",
    input: { items: lines.map(({ id, quantity, variantId }) => ({ line_id: id, quantity, variant_id: variantId })) },
    write: { kind: "exchanges", body: { difference: (difference / 100).toFixed(2), lines } },
    unaffordable: balance !== undefined && cents(balance) < difference,
  };
};

const TRANSLATIONS: Record<string, Translate> = {
  cancel_pending_order: cancel,
  modify_pending_order_address: changeAddress,
  return_delivered_order_items: startReturn,
  exchange_delivered_order_items: exchange,
  modify_pending_order_items: exchange,
};

export function readTasks(folder: string, data: RetailData): Task[] {
  const tasks = tasksSchema.parse(JSON.parse(readFileSync(join(folder, "tasks.json"), "utf8")));
  return tasks.map(({ id, evaluation_criteria: { actions } }) => ({
    id,
    steps: actions
      .filter(({ name }) => name in TRANSLATIONS)
      .map(({ name, arguments: given }) => {
        const order = data.orders[String(given.order_id)];
        if (!order) throw new Error(`Task ${id} names the missing order ${given.order_id}`);
        return { name, order, ...TRANSLATIONS[name](given, order, data) };
      }),
    accountMoves: actions
      .filter(({ name }) => name === ACCOUNT_MOVE)
      .map(({ arguments: { user_id, ...input } }) => ({ email: data.users[String(user_id)].email, input })),
    leftOut: actions
      .map(({ name }) => name)
      .filter((name) => !(name in TRANSLATIONS) && name !== ACCOUNT_MOVE && !READ.test(name)),
  }));
}
