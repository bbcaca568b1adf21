import { z } from "zod";
import { MAX_MESSAGE_LENGTH } from "../../../schema/api/widget.ts";
import { type Step, TAPS } from "../../../schema/config/scenario.ts";
import { toDecimal } from "../../../schema/domain/currency.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import { onOrder } from "../../../schema/domain/own-actions/account.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { closedObject, readStructured } from "../../agent/structured.ts";
import type { Model, ModelCall, ModelRequest } from "../../model/model.ts";
import { pause } from "../../ports/waiting.ts";

/** Null ends the chat. */
type Move = { step: Step | null; microdollars: number } | { fault: string; microdollars: number };

/** Decides the customer's next move from what the widget would show. */
export type Player = (events: StoredEvent[]) => Promise<Move>;

export function scriptedCustomer(steps: Step[]): Player {
  const left = [...steps];
  return async () => ({ step: left.shift() ?? null, microdollars: 0 });
}

const MOVE_TIMEOUT_MS = 60_000;
const RETRY_WAITS_MS = [250, 1000, 4000, 8000];
const ACTIONS = ["say", ...TAPS, "leave"] as const;

const moveSchema = z
  .object({ action: z.enum(ACTIONS), text: z.string().trim().max(MAX_MESSAGE_LENGTH) })
  .refine(({ action, text }) => action !== "say" || text !== "");

export interface Role {
  name: string;
  goal: string;
  /** A chat that has not ended by then fails. */
  mostMoves: number;
}

export function playedCustomer(role: Role, model: Model, modelId: string): Player {
  let moves = 0;
  return async (events) => {
    moves += 1;
    if (moves > role.mostMoves)
      return { fault: `The chat had not ended after ${role.mostMoves} moves.`, microdollars: 0 };
    const { result, microdollars } = await askPatiently(model, request(role, modelId, events));
    const cost = { microdollars };
    if (result.type !== "reply") return { fault: `The customer's model failed: ${result.detail}`, ...cost };
    const move = readStructured(moveSchema, result.text);
    if (!move) return { fault: "The customer's model gave no usable move.", ...cost };
    const { action, text } = move;
    return { step: action === "leave" ? null : action === "say" ? { say: text } : action, ...cost };
  };
}

/** A rate limit or an overload on the customer's side is no fault of the agent's. */
async function askPatiently(model: Model, asked: ModelRequest, waits = RETRY_WAITS_MS): Promise<ModelCall> {
  const call = await model.ask(asked, AbortSignal.timeout(MOVE_TIMEOUT_MS));
  const [wait, ...later] = waits;
  if (call.result.type === "reply" || call.result.kind !== "transient" || wait === undefined) return call;
  await pause(Math.min(Math.max(wait, call.result.retryAfterMs ?? 0), MOVE_TIMEOUT_MS));
  return askPatiently(model, asked, later);
}

function request({ name, goal }: Role, model: string, events: StoredEvent[]): ModelRequest {
  const schema = closedObject({ action: { type: "string", enum: ACTIONS }, text: { type: "string" } });
  const system = `You play ${name}, a customer in an online shop's support chat, to test the shop's agent.

<goal>${goal}</goal>

Choose your next move. "say" sends text: write briefly, as people do in a chat, and invent no fact that the goal does not give. "confirm" and "decline" answer the open proposals. "verify" fills in the verification form. "ask_for_person" taps the button for staff. "leave" ends the chat: do so once the goal is met, or plainly cannot be. Leave text empty unless you say something.`;
  const screen = events.flatMap(describe).join("\n") || "The chat is empty.";
  return {
    model,
    max_tokens: 2000,
    system,
    messages: [{ role: "user", content: screen }],
    output_config: { effort: "low", format: { type: "json_schema", schema } },
  };
}

function describe(event: StoredEvent): string[] {
  switch (event.type) {
    case "message":
      return [`${event.author === "customer" ? "You" : "Shop"}: ${event.text}`];
    case "proposal": {
      const lines = event.lines.map(({ quantity, name, variantName }) => `${quantity} × ${name} ${variantName ?? ""}`);
      const amount = event.amount ? `${toDecimal(event.amount)} ${event.amount.currency}` : "";
      const details = [
        event.own?.sentence,
        event.own && valuesText(event.own),
        ...lines,
        amount,
        ...Object.values(event.address ?? {}),
      ]
        .filter(Boolean)
        .join(", ");
      return [`[Proposal to confirm or decline: ${event.actionId ?? event.kind}${onOrder(event.orderId)}: ${details}]`];
    }
    case "order": {
      const { orderId, status, lines, shipments } = event.order;
      const parcels = shipments.flatMap(({ trackingNumber }) => (trackingNumber ? `tracking ${trackingNumber}` : []));
      return [`[Order ${orderId}, ${status}: ${[...lines.map(({ name }) => name), ...parcels].join(", ")}]`];
    }
    case "proposal_closed":
      return [`[The proposal is ${event.state}]`];
    case "receipt":
      return [`[Receipt: ${event.actionId ?? event.kind}${onOrder(event.orderId)}, ${event.status}]`];
    case "verification_required":
      return ["[A form asks you to verify your address]"];
    case "verified":
      return ["[You are verified]"];
    case "ticket_opened":
      return ["[Staff will review your request]"];
    default:
      return [];
  }
}
