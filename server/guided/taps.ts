import type { Answer, Prompt } from "../../schema/domain/events.ts";
import type { GuidedTask } from "../../schema/stored/guided-state.ts";
import { readActionPage } from "./flows/own-action.ts";
import type { GuidedTurn } from "./guided-turn.ts";
import { allCommands } from "./menu.ts";
import { readAddress } from "./steps/address.ts";
import { readCondition } from "./steps/condition.ts";
import { readForm } from "./steps/form.ts";
import { readItems } from "./steps/items.ts";
import { readOrder } from "./steps/order.ts";
import { readPhotoChoice } from "./steps/photo.ts";
import { readReason } from "./steps/reason.ts";
import type { ReplyReader } from "./steps/step.ts";
import { readVariant } from "./steps/variants.ts";
import { obey, resume } from "./tasks.ts";

const readers: Partial<Record<NonNullable<GuidedTask["waitingFor"]>, ReplyReader>> = {
  order: readOrder,
  items: readItems,
  reason: readReason,
  condition: readCondition,
  photo: readPhotoChoice,
  address: readAddress,
  variant: readVariant,
  action: readActionPage,
  form: readForm,
};

export async function onTap(turn: GuidedTurn, answer: Answer): Promise<void> {
  const { task, prompt } = turn;
  const command = allCommands(turn).find((known) => answer.type === "choices" && answer.value === known);
  if (command) return obey(turn, command);
  const read = task?.waitingFor && wasOffered(answer, prompt) ? readers[task.waitingFor] : undefined;
  const learnt = task && read?.({ answer, task });
  if (task && learnt) Object.assign(task, learnt);
  // A second tap on what made the card needs no apology.
  else if (!turn.isAtCard) turn.mention("guided.staleAnswer");
  return resume(turn);
}

/** An answer comes from the browser, so it counts only as far as the live prompt offered it. */
function wasOffered(answer: Answer, prompt: Prompt | null): boolean {
  if (answer.type === "choices") return prompt?.choices?.some(({ value }) => value === answer.value) ?? false;
  if (answer.type === "items" && prompt?.type === "items") {
    const distinct = new Set(answer.lines.map(({ id }) => id)).size === answer.lines.length;
    const most = new Map(prompt.lines.map(({ id, quantity }) => [id, quantity]));
    return distinct && answer.lines.every(({ id, quantity }) => quantity <= (most.get(id) ?? 0));
  }
  return answer.type === prompt?.type;
}
