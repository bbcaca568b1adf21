import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { Matter } from "../../../schema/stored/complaint.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { isMoneyBack } from "../../actions/choices.ts";
import { toolOf } from "../../actions/traits.ts";
import { overlap } from "../../rules/continuation.ts";
import { hasPhotoFor } from "../../rules/photos/complaints.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { buttons } from "../menu.ts";
import { mentionRequest, requestsOn } from "../requests.ts";
import { effectOf } from "../results.ts";
import type { ReplyReader } from "./step.ts";

const SKIP = "photo:skip";

/** Asks for a photo where the lack of one is what would send this request to staff. True when it has asked. */
export async function askForPhoto(
  turn: GuidedTurn,
  task: GuidedTask,
  matter: Matter & { order: Order; kind: BuiltInKind },
  input: JsonObject,
): Promise<boolean> {
  const { photos, policy } = turn.context;
  const hasPhoto = hasPhotoFor(photos, matter, turn.context.turn.id);
  if (hasPhoto || task.withoutPhoto || !policy.refunds.rules.some(({ requirePhoto }) => requirePhoto)) return false;
  const quote = await (isMoneyBack(matter.kind)
    ? turn.call("quote_refund", input)
    : turn.tryOut(toolOf(matter.kind), input));
  if (effectOf(quote, "note_assessment")?.assessment.decision.cause !== "no_photo") return false;
  // Someone who has not seen their money yet asks again, and needs no photo for that.
  const earlier = (await requestsOn(turn, matter.order)).filter((request) => overlap(request, matter));
  for (const request of earlier.filter(({ state }) => state === "done")) mentionRequest(turn, request);
  task.waitingFor = "photo";
  turn.say("guided.photo.ask", {}, buttons(turn, ["menu"], [{ value: SKIP, label: turn.text("guided.photo.skip") }]));
  return true;
}

export const readPhotoChoice: ReplyReader = ({ answer }) =>
  answer.type === "choices" && answer.value === SKIP ? { withoutPhoto: true } : null;

/** A proposal that was made for want of a photo is made again. */
export function notePhoto(turn: GuidedTurn): void {
  turn.mention("guided.photo.received");
  if (turn.task?.withoutPhoto) turn.task = { ...turn.task, withoutPhoto: false, waitingFor: undefined };
}
