import type { z } from "zod";
import type { Action, ActionRequest, QuotedLine } from "../../schema/domain/action.ts";
import type { Money } from "../../schema/domain/currency.ts";
import type { Order, OrderStatus, Product, WriteStatus } from "../../schema/domain/order.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { Result } from "../../schema/result.ts";
import type { CaseInputs, Hold } from "../../schema/stored/case-inputs.ts";
import type { Capabilities, WriteOutcome } from "../ports/order-source.ts";
import type { TextKey } from "../texts/say.ts";

/** A null action means that the request is sound but an amount that it needs is unreadable. */
export type Quote = Result<Action | null, "not_allowed" | "invalid_input">;

export interface Pricing {
  order: Order;
  /** The request as an action with no lines and no amount. */
  base: Action;
  /** The units that it claims, with what they cost. Their ownership and the balance are checked already. */
  lines: QuotedLine[];
  /** For each of `lines`: how many units the line has left, and what adjustments have paid back on those asked for. */
  unclaimed: { outOf: number; forDrop: number; byStaff: number }[];
  shipping: Money;
  total: Money;
  /** The products of the lines asked for, where their stock or price matters. */
  products: Product[];
  /** The order's entries that have not failed. */
  earlier: Action[];
  /** For an own action: its request's `quoted`, and the minor units that are still paid on the order. */
  quoted?: Money | null;
  remaining?: number | null;
}

/** Why a kind that needs a ground has none. */
export type NoGround =
  "not_paid" | "no_goodwill" | "not_late" | "goodwill_given" | "no_price_drop" | "late_adjustment" | "undated_order";

export interface ToolSpec<Input extends { order_id: string }> {
  description: string;
  input: z.ZodType<Input>;
  request(input: Input): ActionRequest;
}

/** Lets `request` take its type from `input`. */
export const toolSpec = <Input extends { order_id: string }>(spec: ToolSpec<Input>): ToolSpec<Input> => spec;

export interface Behaviour extends KindBehaviour {
  /** What the model is told of the tool that the traits name. */
  tool: ToolSpec<{ order_id: string }>;
}

/** The code that is particular to a kind. */
export interface KindBehaviour {
  /** Checks and tidies an ask against the order, before it is assessed. `isWaiting`: staff have one of its kind. */
  settle?(
    order: Order,
    request: ActionRequest,
    isWaiting: boolean,
  ): Result<ActionRequest, "not_allowed" | "invalid_input">;
  /** An order whose status is `unknown` is quoted too, and the decision sends it to staff. */
  possibleIn(order: Order): OrderStatus[];
  /** For the model, on any other status. */
  otherwise: string;
  price(pricing: Pricing): Quote;
  /** What only this kind's `ground` needs to know. It is stored with the case, so no policy may shape it. */
  facts?(order: Order, earlier: Action[]): Partial<CaseInputs>;
  /** Why the policy denies it, for a kind that is given only on a ground that code checks. */
  ground?(policy: Policy, inputs: CaseInputs): NoGround | null;
  /** How much of its price the policy gives, for a kind whose price is only the most that it can be. */
  granted?(policy: Policy, most: Money): Money;
  /** What needs a person, whatever the policy says. */
  hold?(order: Order, request: ActionRequest, can: Capabilities | undefined, products: Product[]): Hold | null;
  /** What is asked for in its place when it names all that is left of the order. */
  whenAll?: ActionRequest;
  /**
   * What a read of the order says became of an entry. `refund` is what the source's refunds say of it.
   * Absent: its refund or its return says all.
   */
  observe?(
    order: Order,
    entry: { action: Action; status: WriteStatus },
    refund: WriteOutcome | null,
  ): WriteOutcome | null;
  guided?: {
    /** Tells it from its specialist's other flows. Absent: it takes whatever they do not. */
    cue?: RegExp;
    /** Said before any question where the order's status rules it out. Absent: a general refusal. */
    impossible?: TextKey;
    /** The tool's input that is not asked for. */
    input?: JsonObject;
  };
}

export const PAID_FOR: OrderStatus[] = ["paid", "processing", "shipped", "delivered", "returned"];

export const DONE: WriteOutcome = { status: "succeeded", reference: null, message: null };
