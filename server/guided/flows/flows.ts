import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { FlowId } from "../../../schema/stored/guided-state.ts";
import { isSwitchedOn } from "../../actions/choices.ts";
import { modeOf, ON_THE_ORDER, ON_UNITS, TRAITS } from "../../actions/traits.ts";
import { classify } from "../classifier/classify.ts";
import { reportsDelay, reportsFault, reportsNoParcel } from "../steps/reason.ts";
import { actionFlow } from "./action.ts";
import { edit } from "./edit.ts";
import type { Flow } from "./flow.ts";
import { order } from "./order.ts";
import { runOwnAction } from "./own-action.ts";
import { person } from "./person.ts";
import { product } from "./product.ts";
import { question } from "./question.ts";
import { refundStatus } from "./refund-status.ts";
import { track } from "./track.ts";

const grounded = ON_THE_ORDER.filter((kind) => TRAITS[kind].offered === "ground");

/** The refund has no cue, so it follows the other remedies that its specialist has. */
const actions = [...new Set([...grounded, ...ON_UNITS.toReversed(), ...ON_THE_ORDER])];

const offMenu = actions.filter((kind) => TRAITS[kind].offered !== "menu");

/** "Do you price match?" is for the help articles, and "Can you send a new one?" is not. */
const ASKS_IN_GENERAL = /^\W*(?:do|does|is|are|what|which|when|why|how)\b/i;

/** The first that fits a text wins. */
export const flows: Record<FlowId, Flow> = {
  refund_status: refundStatus,
  ...(Object.fromEntries(actions.map((kind) => [kind, actionFlow(kind)])) as Record<BuiltInKind, Flow>),
  custom: { tool: null, run: runOwnAction },
  edit,
  track,
  product,
  question,
  person,
  order,
};

/** The flow that a text seems to ask for. */
export function flowFor(text: string, policy: Policy): FlowId | undefined {
  const label = classify(text, policy);
  if (label === "human") return "person";
  const specialist = policy.specialists.find(({ id }) => id === label);
  const isGranted = ({ tool }: Flow): boolean => policy.specialists.some(({ tools }) => tool && tools.includes(tool));
  // Taken for anything else, a question about money that is owed would ask for it a second time.
  if (isGranted(refundStatus) && refundStatus.cue?.test(text)) return "refund_status";
  // Words for a remedy that the shop does not have still ask for one that it has.
  const unknown: FlowId[] = offMenu.filter((kind) => modeOf(policy, kind) === "off");
  const flow = (Object.keys(flows) as FlowId[]).find(
    (id) =>
      id !== "order" &&
      !unknown.includes(id) &&
      specialist?.tools.some((tool) => tool === flows[id].tool) &&
      (flows[id].cue?.test(text) ?? true),
  );
  // The classifier has met few words for the remedies that are not on the menu, so their own cues count for more.
  const cued = offMenu.find((kind) => isSwitchedOn(policy, kind) && flows[kind].cue?.test(text));
  if (cued && !ASKS_IN_GENERAL.test(text)) return cued;
  if (flow) return flow;
  // The classifier has not learnt the names of a shop's goods, so it doubts a text that is half such a name.
  if (isGranted(flows.refund) && reportsFault(text)) return "refund";
  return isGranted(track) && (reportsNoParcel(text) || reportsDelay(text)) ? "track" : undefined;
}

/** Once an order is being spoken of, an action's cue is enough, as in "actually, exchange it". */
export function actionCuedBy(text: string): FlowId | undefined {
  return actions.find((kind) => flows[kind].cue?.test(text));
}
