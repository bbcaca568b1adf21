import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { BEHAVIOURS } from "../../actions/behaviours.ts";
import type { Traits } from "../../actions/trait-record.ts";
import { TRAITS, toolOf } from "../../actions/traits.ts";
import { unitsOf } from "../../rules/claims.ts";
import { isRefundedOutright } from "../../rules/foresight.ts";
import { neverCame } from "../../rules/money/shipping.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { askToGoOn, isOffered, offerPerson } from "../menu.ts";
import { needAddress } from "../steps/address.ts";
import { hasHadRemedy, needChangeableOrder, offerEntries } from "../steps/change.ts";
import { extrasFor } from "../steps/extras.ts";
import { needItems, toItems } from "../steps/items.ts";
import type { OpenOrder } from "../steps/order.ts";
import { askForPhoto } from "../steps/photo.ts";
import { propose } from "../steps/proposal.ts";
import { needReason } from "../steps/reason.ts";
import { needVariants } from "../steps/variants.ts";
import type { Flow } from "./flow.ts";

/** Gives its part of the tool's input, or null when it has had to ask. */
type Step = (turn: GuidedTurn, task: GuidedTask, open: OpenOrder, kind: BuiltInKind) => Promise<JsonObject | null>;

const STEPS: Record<Traits["asks"][number], Step> = {
  async items(turn, task, open, kind) {
    const lines = await needItems(turn, task, open, kind);
    return lines && { items: toItems(lines) };
  },
  async variants(turn, task, open) {
    const lines = task.lines ?? [];
    const variants = await needVariants(turn, task, open, lines);
    return variants && { items: toItems(lines).map((item, index) => ({ ...item, variant_id: variants[index] })) };
  },
  async reason(turn, task, { order }) {
    const reason = needReason(turn, task, task.reason ? [] : await extrasFor(turn, order));
    return reason && { reason };
  },
  async address(turn, task, open) {
    const address = await needAddress(turn, task, open);
    return address && { address };
  },
};

/** Whether the customer no longer wants any of an order that has yet to be packed. */
function isCallingOff({ reason, lines = [] }: GuidedTask, { order }: OpenOrder): boolean {
  const isWhole = order.lines.every(
    ({ id, quantity, refundedQuantity }) => unitsOf(id, lines) >= quantity - refundedQuantity,
  );
  return reason === "changed_mind" && order.status === "paid" && isWhole;
}

/** Whether a request to send goods back needs no parcel: they never came, or the rules refund them as they are. */
function needsNoParcel(turn: GuidedTurn, { reason, condition, lines = [] }: GuidedTask, { order }: OpenOrder): boolean {
  if (neverCame(reason ?? null)) return true;
  return (
    reason !== undefined &&
    isOffered(turn, "refund") &&
    isRefundedOutright(turn.context, order, { lines, reason, condition })
  );
}

/** The flow of any kind of action: it asks what the kind's traits list, then calls the kind's tool. */
export function actionFlow(kind: BuiltInKind): Flow {
  const { asks, rules, pays } = TRAITS[kind];
  const tool = toolOf(kind);
  const { guided } = BEHAVIOURS[kind];
  return {
    tool,
    cue: guided?.cue,
    async run(turn, task) {
      const open = await needChangeableOrder(turn, task, kind);
      if (!open) return;
      // With no question to answer, the customer would first see what their words were taken for on the card. And
      // words about an order that has had a remedy are as often about that remedy.
      const mustAsk =
        asks.length === 0
          ? task.typed
          : task.typed === "guess" && asks.includes("items") && !task.lines && (await hasHadRemedy(turn, open));
      if (mustAsk) return offerEntries(turn, task, open, kind);
      const input: JsonObject = { ...guided?.input, ...(task.condition && { condition: task.condition }) };
      for (const step of asks) {
        const part = await STEPS[step](turn, task, open, kind);
        if (!part) return;
        Object.assign(input, part);
      }
      if (turn.hasTyped) return askToGoOn(turn);
      if (pays === "on_arrival" && needsNoParcel(turn, task, open)) {
        if (!isOffered(turn, "refund")) return offerPerson(turn, "guided.proposal.personCanHelp");
        turn.mention("guided.refund.instead");
        Object.assign(task, { flow: "refund", typed: undefined });
        return actionFlow("refund").run(turn, task);
      }
      if (rules === "decide" && isCallingOff(task, open) && isOffered(turn, "cancel")) {
        turn.mention("guided.cancel.instead", { order: open.order.number });
        return propose(turn, task, open, "cancel_order", { reason: "changed_mind" });
      }
      const matter = { order: open.order, kind, lines: task.lines };
      if (rules === "decide" && (await askForPhoto(turn, task, matter, { order_id: open.orderId, ...input }))) return;
      await propose(turn, task, open, tool, input);
    },
  };
}
