import type { ActionRequest, BuiltInKind } from "../../../schema/domain/action.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { TRAITS } from "../../actions/traits.ts";
import { fitsOrder } from "../../rules/offers/reach.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { actionEntries } from "../menu.ts";

/** Each may cost a read of its product. */
const MOST_LINES_TRIED = 8;

async function hasGround({ context }: GuidedTurn, kind: BuiltInKind, order: Order): Promise<boolean> {
  const { shop, customer, conversationId, locale } = context;
  if (!customer) return false;
  const eachLine = order.lines.slice(0, MOST_LINES_TRIED).map(({ id }) => ({ kind, lines: [{ id, quantity: 1 }] }));
  const requests = (TRAITS[kind].asks.includes("items") ? eachLine : [{ kind }]) as ActionRequest[];
  const requester = { customer, conversationId, locale, hasPhoto: false };
  const tried = await Promise.all(requests.map((request) => shop.preview(requester, order, request)));
  return tried.some((each) => each.ok && each.value.action !== null && each.value.decision.outcome !== "deny");
}

/** What the main menu leaves out and this order allows, such as goodwill where its parcel was late. */
export async function extrasFor(turn: GuidedTurn, order: Order): Promise<BuiltInKind[]> {
  const can = turn.context.orders.source(order.source)?.capabilities;
  const kinds = actionEntries(turn).filter((kind) => fitsOrder(kind, order, can));
  const allowed = await Promise.all(
    kinds.map((kind) =>
      TRAITS[kind].offered === "ground" ? hasGround(turn, kind, order) : TRAITS[kind].offered === "order",
    ),
  );
  return kinds.filter((_kind, index) => allowed[index]);
}
