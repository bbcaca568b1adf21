import type { z } from "zod";
import type { codedActionSchema } from "../../schema/config/own-actions.ts";
import type { Action, BuiltInKind } from "../../schema/domain/action.ts";
import type { WriteStatus } from "../../schema/domain/order.ts";
import type { OwnInput, OwnValue } from "../../schema/domain/own-actions/terms.ts";
import type { rawOrderSchema, rawProductSchema, rawRefundSchema } from "../../schema/domain/raw-order.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { Dialect } from "../ports/order-source.ts";

// The library's public types. A release may add to them, but may not change or remove anything.

type Awaitable<Value> = Value | Promise<Value>;

/** From the conversation's record, never from the model. */
interface Caller {
  /** Null until the customer is verified. */
  customer: { email: string } | null;
}

export type Order = z.input<typeof rawOrderSchema>;

/** A shop's orders. Handrail checks the replies, the owner and the policy. A call may throw, and has ten seconds. */
export interface Source extends Partial<Pick<Dialect, "timezone" | "money" | "statuses">> {
  id: string;
  /** An order's page in your back office, which tickets link to, with `{id}` or `{number}` in it. */
  adminUrl?: string;
  /** `email` is verified, trimmed and in lower case. */
  listOrders(email: string): Awaitable<Order[]>;
  getOrder(id: string): Awaitable<Order | null | undefined>;
  /** Lets Handrail settle a refund whose outcome was lost, by its `key`. */
  listRefunds?(orderId: string): Awaitable<z.input<typeof rawRefundSchema>[]>;
  findProducts?(by: { query: string } | { id: string }): Awaitable<z.input<typeof rawProductSchema>[]>;
  /** Absent: the source is only read. */
  writes?: {
    actions: BuiltInKind[];
    /** A second `run` with the same key does nothing more, so an unknown outcome may be sent again. */
    idempotent?: boolean;
    /** A new address makes the shop work out tax again, so a move to another region goes to staff. */
    recalculatesTax?: boolean;
    /** `run` puts the units back into stock when the action says `restock`. */
    restocks?: boolean;
    /** Say `failed` only when nothing happened. A throw counts as `unknown`. `code` spends store credit. */
    run(
      key: string,
      action: Action & { kind: BuiltInKind },
    ): Awaitable<{ status: WriteStatus; reference?: string; message?: string; code?: string }>;
  };
}

/** It must only read: a write would bypass the ledger. It runs only for a verified customer. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  run(input: Input, caller: { customer: NonNullable<Caller["customer"]> }): Awaitable<JsonObject>;
}

/** Who an own action is for. All of it comes from the conversation's record, and the order is that customer's own. */
interface Asker {
  customer: { id: string; email: string };
  orderId: string | null;
  /** The id of the order's source. */
  source: string | null;
}

/** One of the shop's own actions. Its other fields are those of `actions` in the configuration. A call has ten seconds. */
export interface OwnAction extends Omit<z.input<typeof codedActionSchema>, "run" | "quote" | "choices"> {
  /** Called once after Confirm or approval. Say `failed` only when nothing happened. A throw counts as `unknown`. */
  run(
    call: Asker & { key: string; input: OwnInput; amount?: string | number; currency?: string },
  ): Awaitable<{ status: WriteStatus; id?: string | number; message?: string }>;
  /** What the customer would get. Null: they cannot have it. It must change nothing. */
  quote?(call: Asker & { input: OwnInput }): Awaitable<{ amount: string | number; currency: string } | null>;
  /** By input, the only values that this customer may give. */
  choices?(asker: Asker): Awaitable<Record<string, { value: OwnValue; label?: string }[]>>;
}

interface Call {
  session_id: string;
  agent_type: string;
  tool_name: string;
  tool_input: unknown;
  tool_use_id: string;
}

interface Hook<Input, Output> {
  /** Shown in the trace. */
  name: string;
  /** A regular expression for tool names. Absent: every tool. */
  matcher?: string;
  run(input: Input, caller: Caller): Awaitable<Output | undefined>;
}

/** They run after Handrail's own. One that throws, or takes ten seconds, blocks the call. */
export interface Hooks {
  PreToolUse?: Hook<Call, { permissionDecision: "deny"; permissionDecisionReason: string }>[];
  PostToolUse?: Hook<Call & { tool_response: JsonObject }, { updatedToolOutput: JsonObject }>[];
}

export interface HandrailOptions {
  /** What `handrail.yaml` would hold. */
  config: JsonObject;
  /** Where the database is kept. Default: `.handrail`. */
  dataDir?: string;
  /** The folder or file with a new store's first policy. */
  policy?: string;
  /** Default: `process.env`. */
  env?: Record<string, string | undefined>;
  sources?: Source[];
  tools?: Tool[];
  actions?: OwnAction[];
  hooks?: Hooks;
}

export interface Handrail {
  /** For `app.mount`. `bindings` is what `@hono/node-server` passes along, and tells the client's address. */
  fetch(request: Request, bindings?: unknown): Promise<Response>;
  /** The one-time link that makes the first owner. Null once there is one, and while the console is off. */
  setupLink: string | null;
  /** Work that is cut short resumes at the next start. */
  close(): Promise<void>;
}
