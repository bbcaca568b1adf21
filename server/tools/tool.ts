import type { z } from "zod";
import type { ActionRequest } from "../../schema/domain/action.ts";
import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Dialect } from "../ports/order-source.ts";
import type { FoundOrder } from "../ports/orders.ts";
import type { ToolContext } from "../ports/tool.ts";
import { refusalOf, type ToolAnswer, UNVERIFIED } from "./answer.ts";
import type { CallScope } from "./call-scope.ts";

type Caller = Pick<ToolContext, "agent" | "policy">;

/** The order that a call names and what it asks for there: all that the gate hooks need to know of its input. */
interface Target {
  orderId: string;
  request: ActionRequest | null;
}

export interface Tool {
  description: string;
  /** It changes nothing and ends nothing, so it can run beside other reads. */
  read: boolean;
  needsCustomer: boolean;
  schema(caller: Caller): z.ZodType;
  /** Shown in place of `schema`, for a tool whose server describes and checks the input. */
  jsonSchema?: { type: "object"; [keyword: string]: unknown };
  /** Absent: it is listed for the specialists that name it. */
  shown?: "always" | "when_found";
  /** How to read the times, amounts and statuses in a result that names no source. */
  dialect?: Dialect;
  /** Null when the call names no order, or its input is invalid, which `run` reports. */
  target(input: unknown): Target | null;
  run(input: unknown, scope: CallScope): Promise<ToolAnswer>;
}

interface Basics<Input> {
  description: string;
  read: boolean;
  input: z.ZodType<Input>;
}

/** A tool that anyone may call. */
export function publicTool<Input>(
  spec: Omit<Basics<Input>, "input"> & {
    input: z.ZodType<Input> | ((caller: Caller) => z.ZodType<Input>);
    run(input: Input, scope: CallScope): ToolAnswer | Promise<ToolAnswer>;
  },
): Tool {
  const schema = (caller: Caller): z.ZodType<Input> =>
    typeof spec.input === "function" ? spec.input(caller) : spec.input;
  return {
    description: spec.description,
    read: spec.read,
    needsCustomer: false,
    schema,
    target: () => null,
    async run(input, scope) {
      const parsed = schema(scope.context).safeParse(input ?? {});
      if (parsed.success) return spec.run(parsed.data, scope);
      const faults = parsed.error.issues
        .slice(0, 5)
        .map(({ path, message }) => `${path.join(".") || "input"}: ${message}`);
      return { code: "invalid_input", message: `${faults.join("; ")}. Correct the input and call the tool again.` };
    },
  };
}

/** A tool that cannot run without a verified customer, whatever the hooks did. */
export function customerTool<Input>(
  spec: Basics<Input> & { run(input: Input, customer: VerifiedCustomer, scope: CallScope): Promise<ToolAnswer> },
): Tool {
  const tool = publicTool<Input>({
    ...spec,
    run: (input, scope) => (scope.context.customer ? spec.run(input, scope.context.customer, scope) : UNVERIFIED),
  });
  return { ...tool, needsCustomer: true };
}

/** A tool about one order, which it is handed only once that order is found among the customer's own. */
export function orderTool<Input extends { order_id: string }>(
  spec: Basics<Input> & {
    request?(input: Input): ActionRequest;
    run(
      found: FoundOrder,
      scope: CallScope,
      input: Input,
      customer: VerifiedCustomer,
    ): ToolAnswer | Promise<ToolAnswer>;
  },
): Tool {
  const tool = customerTool<Input>({
    ...spec,
    async run(input, customer, scope) {
      const found = await scope.findOrder(customer, input.order_id);
      return found.ok ? spec.run(found.value, scope, input, customer) : refusalOf(found.error);
    },
  });
  return {
    ...tool,
    target(input) {
      const { data } = spec.input.safeParse(input);
      return data ? { orderId: data.order_id, request: spec.request?.(data) ?? null } : null;
    },
  };
}
