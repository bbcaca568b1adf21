import { stringify } from "yaml";
import type { SavedScenario, ScenarioFile, Step } from "../../../schema/config/scenario.ts";
import { actionKindSchema } from "../../../schema/domain/action.ts";
import { type Money, toDecimal } from "../../../schema/domain/currency.ts";
import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import type { Order, OrderStatus, Product } from "../../../schema/domain/order.ts";
import { ownActionIds, ownToolName } from "../../../schema/domain/own-actions/tool-name.ts";
import { toolNameSchema } from "../../../schema/domain/tool-names.ts";
import type { Transcript } from "../../ports/conversation-api.ts";
import type { OwnActions } from "../../ports/own-action.ts";
import { anonymiser, SAMPLE_ADDRESS } from "./anonymise.ts";
import { firstRouting, handoffOf } from "./judge.ts";
import { actionsIn, cleanInput, freeTexts, ownCards } from "./own-actions-from-chat.ts";

const HOUR_MS = 3_600_000;

const HEADING = `# Saved from a real chat. Names and addresses that Handrail knew of are replaced by samples:
# read the messages for others before you share this file.
# "expect" is what happened in that chat. Change it to what should happen.
`;

/** The numbers of the orders that a chat was about. */
export function ordersIn({ events, trace }: Transcript): string[] {
  const shown = events.flatMap((event) => {
    if (event.type === "order") return [event.order.orderId];
    return event.type === "proposal" ? (event.orderId ?? []) : [];
  });
  const asked = trace.flatMap((entry) => {
    const input = entry.type === "tool" ? entry.input : null;
    const typed = input && typeof input === "object" && "order_id" in input ? input.order_id : null;
    return typed ? [String(typed).replace(/^(.*:)?#?\s*/, "")] : [];
  });
  return [...new Set([...shown, ...asked])];
}

export function scenarioFromChat(
  { events: all, trace }: Transcript,
  { orders, products }: { orders: Order[]; products: Product[] },
  declared: OwnActions,
): SavedScenario {
  // What staff did after a handoff is not the agent's to repeat.
  const handedOver = all.findIndex(({ type }) => type === "escalated");
  const events = handedOver < 0 ? all : all.slice(0, handedOver + 1);
  const startedAt = events[0]?.at ?? new Date(0).toISOString();
  const clean = anonymiser(orders, events, freeTexts(events, declared));
  const opening = events.findIndex((event) => event.type === "message" && event.author === "customer");
  const isSignedIn = events.slice(0, Math.max(opening, 0)).some(({ type }) => type === "verified");
  const steps = events.slice(Math.max(opening, 0)).flatMap((event) => stepsOf(event, events, clean));
  const tools = trace.flatMap((entry) =>
    entry.type === "tool" &&
    !entry.isError &&
    !entry.ahead &&
    entry.afterSeq < (all[handedOver]?.seq ?? Number.POSITIVE_INFINITY)
      ? (toolNameSchema.safeParse(entry.tool).data ?? ownActionIds([entry.tool]).map(ownToolName))
      : [],
  );
  const specialists = firstRouting(trace);
  const handoff = handoffOf(events);
  if (handoff === "escalated" && !tools.includes("escalate_to_human") && !specialists.includes("human")) {
    steps.push("ask_for_person");
  }
  const receipts = new Map(
    events.flatMap((event) => (event.type === "receipt" && event.proposalId ? [[event.entryId, event] as const] : [])),
  );
  const confirmed = [...receipts.values()];
  const name =
    steps.find((step) => typeof step === "object" && "say" in step)?.say.replaceAll(/\s+/g, " ") ?? "Saved chat";
  const actions = actionsIn(events, declared, clean);
  const file: ScenarioFile = {
    name: [...name].slice(0, 80).join(""),
    ...(events.some(({ type }) => type === "photo") && { waivePhotos: true }),
    orders: orders.map((order) => sampleOrder(order, statusBefore(order, events, confirmed), Date.parse(startedAt))),
    products: products.map(({ id, name: productName, variants }) => ({
      id,
      name: productName,
      variants: variants.map((variant) => ({ ...variant, price: decimal(variant.price) ?? null })),
    })),
    ...(actions.length > 0 && { actions }),
    customer: { signedIn: isSignedIn, steps },
    expect: {
      specialists,
      called: [...new Set(tools)].filter((tool) => tool !== "transfer_to_specialist"),
      ledger: confirmed.map(({ kind, actionId, own, orderId, amount, status }) => ({
        kind,
        ...(own && { actionId, input: cleanInput({ own }, clean) }),
        orderId: orderId ?? undefined,
        amount: decimal(amount),
        status,
      })),
      handoff,
    },
  };
  const stamp = startedAt.slice(0, 19).replaceAll(/[T:]/g, "-");
  return { fileName: `chat-${stamp}.yaml`, yaml: HEADING + stringify(file, { aliasDuplicateObjects: false }) };
}

function askedOn(proposalId: string, events: StoredEvent[]): string | undefined {
  const cards = events.filter((event) => event.type === "proposal");
  return cards.find((card) => card.proposalId === proposalId)?.options?.[0]?.id;
}

function stepsOf(event: StoredEvent, events: StoredEvent[], clean: (text: string) => string): Step[] {
  const filled =
    event.type === "message" && event.control === "form" && ownCards(events).find(({ seq }) => seq > event.seq);
  if (filled) return [{ fill: cleanInput(filled, clean) }];
  if (event.type === "message" && event.author === "customer") return [{ say: clean(event.text) }];
  if (event.type === "verified") return ["verify"];
  if (event.type !== "proposal_closed") return [];
  const pick = actionKindSchema.safeParse(event.option).data;
  if (pick && pick !== askedOn(event.proposalId, events)) return [{ pick }];
  return event.state === "confirmed" ? ["confirm"] : event.state === "declined" ? ["decline"] : [];
}

/** The order is read as it is now, which may be after the chat changed it. */
function statusBefore(order: Order, events: StoredEvent[], receipts: EventOf<"receipt">[]): OrderStatus {
  const card = events.flatMap((event) =>
    event.type === "order" && event.order.orderId === order.number ? [event.order] : [],
  )[0];
  if (card) return card.status;
  const startedAt = events[0]?.at ?? "";
  const wasChanged = receipts.some(({ orderId }) => orderId === order.number);
  const movedOn = [order.shippedAt, order.deliveredAt].some((at) => at !== null && at > startedAt);
  if (!wasChanged && !movedOn) return order.status;
  if (order.deliveredAt && order.deliveredAt <= startedAt) return "delivered";
  return order.shippedAt && order.shippedAt <= startedAt ? "shipped" : "paid";
}

function sampleOrder(order: Order, status: OrderStatus, now: number): NonNullable<ScenarioFile["orders"]>[number] {
  const ago = (at: string | null): string | undefined => {
    const hours = at === null ? -1 : Math.floor((now - Date.parse(at)) / HOUR_MS);
    if (hours < 0) return undefined;
    return hours < 48 ? `${hours} hours ago` : `${Math.round(hours / 24)} days ago`;
  };
  const unlessZero = (money: Money | null): string | undefined => (money?.minor ? toDecimal(money) : undefined);
  return {
    id: order.number,
    status,
    currency: order.currency,
    total: decimal(order.total) ?? "0",
    shipping: unlessZero(order.shipping),
    discount: unlessZero(order.discount),
    disputed: order.disputed || undefined,
    placedAt: ago(order.placedAt),
    shippedAt: ago(order.shippedAt),
    deliveredAt: ago(order.deliveredAt),
    address: order.address ? { ...SAMPLE_ADDRESS, country: order.address.country } : undefined,
    lines: order.lines.map(({ id, name, quantity, price, discount, tax, productId, variantId, tags }) => ({
      id,
      name,
      quantity,
      price: decimal(price) ?? "0",
      discount: unlessZero(discount),
      tax: unlessZero(tax),
      productId: productId ?? undefined,
      variantId: variantId ?? undefined,
      tags: tags.length > 0 ? tags : undefined,
    })),
  };
}

function decimal(money: Money | null): string | undefined {
  return money ? toDecimal(money) : undefined;
}
