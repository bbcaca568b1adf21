import type { Action, ActionKind, ActionRequest } from "../../schema/action.ts";
import type { Escalation } from "../../schema/case-facts.ts";
import type { Assessment } from "../../schema/decision.ts";
import type { Handoff, RecommendationType } from "../../schema/handoff.ts";
import type { Order, Units } from "../../schema/order.ts";
import type { ShopApi } from "../ports/shop-api.ts";
import { describeAction } from "./describe.ts";

export type Stake = Pick<Handoff, "amount" | "recommendedAction">;

const WITHOUT_ACTION = {
  investigate: "Read the chat, check the order and tell the customer what happens next.",
  reply: "Read the customer's last message and reply.",
  deny: "The policy refuses this request. Explain that to the customer, or make an exception.",
};

function isActionKind(type: RecommendationType): type is ActionKind {
  return !(type in WITHOUT_ACTION);
}

export function recommend(
  type: RecommendationType,
  action: Action | null,
  summary?: string | null,
): Handoff["recommendedAction"] {
  if (summary) return { type, summary, action };
  if (action) return { type, summary: `Approve the ${describeAction(action)}.`, action };
  return { type, summary: isActionKind(type) ? WITHOUT_ACTION.investigate : WITHOUT_ACTION[type], action };
}

/** What is at stake on an order and what staff could do. The specialist names a kind and lines; every figure is code's. */
export async function weighOrder(
  shop: ShopApi,
  order: Order,
  escalation: Escalation,
  asked: Assessment | undefined,
): Promise<Stake> {
  const earlier = asked?.action ?? null;
  const type =
    escalation.recommendation?.type ?? (asked?.decision.outcome === "deny" ? "deny" : (earlier?.kind ?? "investigate"));
  const standing = await shop.standing(order);
  const disputed = escalation.lines ?? (earlier?.lines.length ? earlier.lines : null);

  const quote = async (kind: ActionKind, lines: Units[]): Promise<Action | null> => {
    const request = requestFor(kind, lines, earlier);
    const quoted = request && (await shop.quote(order, request));
    return quoted?.ok ? quoted.value : null;
  };
  const action = isActionKind(type) ? await quote(type, disputed ?? standing.available) : null;
  const valued = action?.amount && type !== "exchange" ? action : disputed && (await quote("refund", disputed));
  return {
    amount: valued?.amount ?? standing.remaining,
    recommendedAction: recommend(type, action, escalation.recommendation?.summary),
  };
}

/** Null when the case does not say enough: a new address or variant can only come from an earlier request. */
function requestFor(kind: ActionKind, units: Units[], earlier: Action | null): ActionRequest | null {
  const reason = earlier?.reason ?? "other";
  if (kind === "cancel") return { kind, reason };
  if (kind === "change_address") return earlier?.address ? { kind, address: earlier.address } : null;
  if (kind !== "exchange") {
    return units.length > 0 ? { kind, reason, lines: units.map(({ id, quantity }) => ({ id, quantity })) } : null;
  }
  const lines = (earlier?.lines ?? []).flatMap(({ id, quantity, variantId }) =>
    variantId ? [{ id, quantity, variantId }] : [],
  );
  return lines.length > 0 ? { kind, lines } : null;
}
