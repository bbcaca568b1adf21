import type { Declaration } from "../../schema/config/own-actions.ts";
import type { Money } from "../../schema/domain/currency.ts";
import type { OrderRef } from "../../schema/domain/order.ts";
import type { Option, OwnInput } from "../../schema/domain/own-actions/terms.ts";
import type { Result } from "../../schema/result.ts";
import type { Finding, WriteOutcome } from "./order-source.ts";

/** From the conversation's record, and an order that has been found among that customer's own. */
export interface OwnAsker {
  customer: { id: string; email: string };
  order: OrderRef | null;
}

export interface OwnCall extends OwnAsker {
  input: OwnInput;
}

/** By the input's name. */
export type Choices = Map<string, Option[]>;

/** `not_allowed`: the shop has said no. */
export type OwnRead<Value> = Promise<Result<Value, "not_allowed" | "source_unavailable">>;

/** One of the shop's own actions, however it is reached. No call throws. */
export interface OwnAction extends Declaration {
  title: string;
  /** The only values that these inputs may take for this customer. */
  choices?(asker: OwnAsker): OwnRead<Choices>;
  /** What the customer would get. Null when the answer holds no amount that can be read. */
  quote?(call: OwnCall): OwnRead<Money | null>;
  /** Sends once. Only the Shop's ledger calls it. */
  send(key: string, call: OwnCall, amount: Money | null): Promise<WriteOutcome>;
  /** For `handrail doctor`. It never runs the action. */
  check(): Promise<Finding[]>;
}

/** By id, in the order of their declarations. */
export type OwnActions = ReadonlyMap<string, OwnAction>;

export const NO_OWN_ACTIONS: OwnActions = new Map();
