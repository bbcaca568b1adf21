import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { BEHAVIOURS, hasNothingToSend, isPossible } from "../../actions/behaviours.ts";
import { TRAITS } from "../../actions/traits.ts";
import { minorOf, uncollectedOf } from "../../normalize/paid.ts";
import { isWithinReach } from "../../rules/offers/reach.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { actionEntries, buttons, type Command, isOffered, offerPerson } from "../menu.ts";
import { mentionRequest, remediesAmong, requestsOn } from "../requests.ts";
import { extrasFor } from "./extras.ts";
import { needOrder, type OpenOrder } from "./order.ts";

/** Offers those of `flows` that the policy allows. The one that is picked keeps the task's order. */
export function offerChanges(
  turn: GuidedTurn,
  task: GuidedTask,
  flows: Command[],
  ...[key, values]: Parameters<GuidedTurn["text"]>
): void {
  task.waitingFor = "change";
  turn.say(key, values, buttons(turn, [...flows.filter((flow) => isOffered(turn, flow)), "person", "menu"]));
}

export async function hasHadRemedy(turn: GuidedTurn, { order }: OpenOrder): Promise<boolean> {
  const byTheShop = !!order.refunded?.minor || !!order.refunds?.length || order.returns.length > 0;
  return byTheShop || remediesAmong(await requestsOn(turn, order)).length > 0;
}

/** Asks what the customer wants with an order. The entry that their words were taken for stands in for all changes. */
export async function offerEntries(
  turn: GuidedTurn,
  task: GuidedTask,
  open: OpenOrder,
  guessed?: BuiltInKind,
): Promise<void> {
  const { order } = open;
  const main = actionEntries(turn).filter((kind) => TRAITS[kind].offered === "menu" && isPossible(kind, order));
  const changes = guessed ? [guessed] : [...main, ...(await extrasFor(turn, order))];
  const reads: Command[] = (await hasHadRemedy(turn, open)) ? ["refund_status", "track"] : ["track"];
  const entries = [...changes, ...reads].filter((command) => isOffered(turn, command));
  task.waitingFor = "change";
  turn.say("guided.order.what", { order: order.number }, buttons(turn, [...entries, "menu"]));
}

/** False, once it has said why, where the order's status allows the change and its books do not. */
async function isUnhindered(
  turn: GuidedTurn,
  task: GuidedTask,
  kind: BuiltInKind,
  { order }: OpenOrder,
): Promise<boolean> {
  const { claims, pays } = TRAITS[kind];
  const due = uncollectedOf(order);
  if (pays === "exact" && due > 0 && due >= minorOf(order.total, order.currency)) {
    offerChanges(turn, task, isPossible("cancel", order) ? ["cancel"] : [], "guided.impossible.unpaid");
    return false;
  }
  const requests = claims === "order" ? remediesAmong(await requestsOn(turn, order)) : [];
  const underWay = requests.filter(({ state }) => state === "under_way");
  for (const request of underWay) mentionRequest(turn, request);
  if (underWay.length > 0) offerPerson(turn, "guided.impossible.underWay");
  return underWay.length === 0;
}

/** Settles the order, and stops before any more questions when the change cannot be made. Null: the turn has been answered. */
export async function needChangeableOrder(
  turn: GuidedTurn,
  task: GuidedTask,
  kind: BuiltInKind,
): Promise<OpenOrder | null> {
  if (!isOffered(turn, kind)) {
    offerPerson(turn, "decision.actionOff");
    return null;
  }
  const open = await needOrder(turn, task, "lookup_order");
  if (!open) return null;
  if (!isWithinReach(kind, turn.context.orders.source(open.order.source)?.capabilities)) {
    const instead = TRAITS[kind].changesParcel ? "cancel" : "refund";
    offerChanges(turn, task, isPossible(instead, open.order) ? [instead] : [], "decision.actionOff");
    return null;
  }
  if (isPossible(kind, open.order)) return (await isUnhindered(turn, task, kind, open)) ? open : null;
  const { number: order, status } = open.order;
  if (hasNothingToSend(kind, open.order)) {
    offerChanges(turn, task, ["refund"], "guided.impossible.digital");
    return null;
  }
  const canSendBack = TRAITS[kind].claims === "order" && isPossible("return", open.order);
  const instead: Command[] = isPossible("cancel", open.order) ? ["cancel"] : canSendBack ? ["return"] : [];
  const isClosed = status === "cancelled" || status === "refunded";
  turn.mention(`guided.track.${status}`, { order });
  if (isClosed) offerChanges(turn, task, ["refund_status"], "guided.impossible.closed");
  else
    offerChanges(turn, task, instead, BEHAVIOURS[kind].guided?.impossible ?? "guided.proposal.notPossible", { order });
  return null;
}
