import { accountOf, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { askerOf, choicesFor } from "../../actions/custom/terms.ts";
import type { OwnAction } from "../../ports/own-action.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { askToGoOn, buttons, offerPerson, offerRetry, showMenu } from "../menu.ts";
import { ownCommand, ownEntries } from "../own-entries.ts";
import { mentionRequest } from "../requests.ts";
import { effectOf, errorCode } from "../results.ts";
import { needInput } from "../steps/form.ts";
import { needCustomer, needOrder } from "../steps/order.ts";
import type { ReplyReader } from "../steps/step.ts";

const PER_PAGE = 8;
const PAGE_PREFIX = "services:";

function listEntries(turn: GuidedTurn, task: GuidedTask): void {
  const { actionPage: page = 1 } = task;
  const entries = ownEntries(turn);
  const more =
    entries.length > page * PER_PAGE ? [{ value: PAGE_PREFIX + (page + 1), label: turn.text("guided.own.more") }] : [];
  const shown = entries
    .slice((page - 1) * PER_PAGE, page * PER_PAGE)
    .map((entry) => ({ value: ownCommand(entry), label: entry.title }));
  task.waitingFor = "action";
  turn.say("guided.menu", {}, buttons(turn, ["menu"], [...shown, ...more]));
}

export const readActionPage: ReplyReader = ({ answer }) =>
  answer.type === "choices" ? { actionPage: Number(answer.value.slice(PAGE_PREFIX.length)) } : null;

async function propose(
  turn: GuidedTurn,
  task: GuidedTask,
  action: OwnAction,
  input: JsonObject,
  orderId: string | null,
): Promise<void> {
  const run = await turn.call(action, input);
  const card = effectOf(run, "propose");
  const code = errorCode(run);
  if (effectOf(run, "refer")) {
    turn.task = null;
  } else if (card) {
    task.waitingFor = "confirmation";
    for (const remark of card.remarks ?? []) turn.mention(remark);
    turn.say("guided.proposal.check");
  } else if (code === "source_unavailable" || code === "internal_error") {
    offerRetry(turn, code);
  } else {
    const open = turn.requests.filter((each) => each.actionId === action.id && each.orderId === orderId && each.next);
    if (open.length > 0) turn.mention("guided.own.notSent");
    for (const request of open) mentionRequest(turn, request);
    if (open.length > 0) showMenu(turn, "guided.anythingElse");
    else offerPerson(turn, "guided.own.notPossible", { what: action.title });
  }
}

/** The flow of any of the shop's own actions. Without one in the task, it lists them. */
export async function runOwnAction(turn: GuidedTurn, task: GuidedTask): Promise<void> {
  const action = ownEntries(turn).find(({ id }) => id === task.actionId);
  if (!action) return listEntries(turn, task);
  const customer = await needCustomer(turn, task);
  const open = customer && action.order ? await needOrder(turn, task, "lookup_order") : undefined;
  if (!customer || open === null) return;
  const order = open?.order ?? accountOf(customer.email);
  const asker = askerOf(order, customer);
  const choices = await choicesFor(action, asker);
  if (!choices.ok) {
    const { code } = choices.error;
    return code === "not_allowed"
      ? offerPerson(turn, "guided.own.notPossible", { what: action.title })
      : offerRetry(turn, code);
  }
  const input = needInput(turn, task, { action, asker, choices: choices.value });
  if (!input) return;
  if (turn.hasTyped) return askToGoOn(turn);
  await propose(turn, task, action, { ...input, ...(open && { order_id: open.orderId }) }, orderIdOf(order));
}
