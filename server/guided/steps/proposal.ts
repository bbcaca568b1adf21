import { remedyKindSchema } from "../../../schema/domain/action.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { CustomerRequest } from "../../../schema/domain/request.ts";
import type { ToolName } from "../../../schema/domain/tool-names.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { OUT_OF_STOCK } from "../../actions/replace/stock.ts";
import { sendsAgain, TRAITS } from "../../actions/traits.ts";
import { splitPayment } from "../../normalize/paid.ts";
import { unitsOf } from "../../rules/claims.ts";
import type { TextKey } from "../../texts/say.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { buttons, offerPerson, offerRetry } from "../menu.ts";
import { mentionRequest, requestsOn } from "../requests.ts";
import { effectOf, errorCode } from "../results.ts";
import { offerChanges } from "./change.ts";
import { askCondition } from "./condition.ts";
import { extrasFor } from "./extras.ts";
import type { OpenOrder } from "./order.ts";

/** A tool words its refusal for a model, so the customer's reason is read from the order and its books. */
async function whyNot(turn: GuidedTurn, order: Order, asked: string[] | undefined): Promise<TextKey> {
  const { remaining, available, entries, replaces } = await turn.context.shop.books(order);
  if (!asked) {
    const isCancelled = entries.some(({ kind, status }) => TRAITS[kind].claims === "order" && status !== "failed");
    return isCancelled ? "guided.track.cancelled" : "guided.proposal.notPossible";
  }
  // Its units are free, and their money is on another order.
  if (replaces) return "guided.items.taken";
  const paid = splitPayment(order);
  if (order.lines.every(({ id }, index) => !asked.includes(id) || paid?.lines[index] === 0)) return "guided.items.free";
  if (remaining?.minor === 0) return "guided.items.none";
  if (asked.some((id) => unitsOf(id, available) < unitsOf(id, turn.task?.lines ?? []))) return "guided.items.taken";
  return turn.task?.variants ? "guided.variant.gone" : "guided.proposal.notPossible";
}

async function isOutOfStock(
  { context }: GuidedTurn,
  { flow, lines, reason }: GuidedTask,
  order: Order,
): Promise<boolean> {
  const { shop, customer, conversationId, locale } = context;
  const kind = remedyKindSchema.safeParse(flow).data;
  if (!kind || !sendsAgain(kind) || !customer || !lines || !reason) return false;
  const tried = await shop.preview({ customer, conversationId, locale, hasPhoto: false }, order, {
    kind,
    lines,
    reason,
  });
  return !tried.ok && tried.error.reason === OUT_OF_STOCK;
}

/** Someone who is about to cancel all of an order may want to be rid of only a part. */
async function introduceCard(turn: GuidedTurn, order: Order, card: Assessment | undefined): Promise<void> {
  const endsOrder = card?.action && TRAITS[card.action.kind].claims === "order" && turn.task?.flow === card.action.kind;
  const milder = endsOrder ? (await extrasFor(turn, order)).filter((kind) => TRAITS[kind].changesParcel) : [];
  const key = card?.alternatives ? "guided.proposal.choose" : "guided.proposal.check";
  turn.say(key, {}, milder.length > 0 ? buttons(turn, milder) : undefined);
}

/** The last step of every flow that changes an order: calls its tool and tells the customer what came of it. */
export async function propose(
  turn: GuidedTurn,
  task: GuidedTask,
  { order, orderId }: OpenOrder,
  tool: ToolName,
  input: JsonObject,
): Promise<void> {
  const run = await turn.call(tool, { order_id: orderId, ...input });
  const code = errorCode(run);
  const explanation = effectOf(run, "note_assessment")?.assessment.decision.explanation;
  const asked = task.lines?.map(({ id }) => id);
  const related = async (): Promise<CustomerRequest[]> =>
    (await requestsOn(turn, order)).filter(({ lines }) => !asked || lines.some(({ id }) => asked.includes(id)));
  if (effectOf(run, "refer")) {
    turn.task = null;
  } else if (effectOf(run, "propose")) {
    task.waitingFor = "confirmation";
    // Someone who has not seen their money yet asks again, and must not take this card for the same thing.
    const earlier = effectOf(run, "propose")?.assessment.remedies?.length ? await related() : [];
    for (const request of earlier.filter(({ state }) => state === "done")) mentionRequest(turn, request);
    await introduceCard(turn, order, effectOf(run, "propose")?.assessment);
  } else if (code === "condition_required") {
    askCondition(turn, task);
  } else if (code === "policy_denied" && explanation) {
    turn.mentionText(explanation);
    offerPerson(turn, "guided.proposal.secondLook");
  } else if (code === "not_allowed" && (await isOutOfStock(turn, task, order))) {
    offerChanges(turn, task, ["refund"], "proposal.outOfStock");
  } else if (effectOf(run, "ask_again") || code === "not_allowed" || code === "invalid_input") {
    const open = (await related()).filter(({ next }) => next !== null);
    for (const request of open) mentionRequest(turn, request);
    const isPartial = open.some(({ lines }) =>
      order.lines.some(({ id, quantity }) => unitsOf(id, lines) % quantity > 0),
    );
    if (asked && isPartial) turn.mention("request.addMore");
    if (open.length > 0) offerPerson(turn, "guided.anythingElse");
    else offerPerson(turn, await whyNot(turn, order, asked), { order: order.number });
  } else {
    offerRetry(turn, run);
  }
}
