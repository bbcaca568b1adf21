import type { Field } from "../../../schema/config/own-actions.ts";
import type { FormField, Option, OwnInput } from "../../../schema/domain/own-actions/terms.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { inputOf, labelOf, termsOf } from "../../actions/custom/terms.ts";
import { longestText } from "../../actions/custom/values.ts";
import type { Choices, OwnAction, OwnAsker } from "../../ports/own-action.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import type { ReplyReader } from "./step.ts";

function listedFor(turn: GuidedTurn, field: Field): Option[] | undefined {
  if (field.type !== "boolean") return field.enum?.map((value) => ({ value, label: String(value) }));
  return [true, false].map((value) => ({ value, label: turn.text(value ? "own.yes" : "own.no") }));
}

function limitsOf(field: Field): Omit<FormField, "name" | "label"> {
  if (field.type === "boolean") return { type: "text" };
  if (field.type !== "string") return { type: field.type, minimum: field.minimum, maximum: field.maximum };
  return { type: field.format ?? "text", maxLength: longestText(field), mayBeEmpty: field.minLength === 0 };
}

/** Shows an own action's form, made from its schema, until it is filled in rightly. Null: the turn has been answered. */
export function needInput(
  turn: GuidedTurn,
  task: GuidedTask,
  { action, asker, choices }: { action: OwnAction; asker: OwnAsker; choices: Choices },
): OwnInput | null {
  if (Object.keys(action.input).length === 0) return {};
  const read = task.input && termsOf(action, asker, task.input, choices);
  if (read?.ok) return inputOf(read.value);
  const [faulty] = read?.error.issues ?? [];
  const problem = faulty && turn.text("guided.own.invalid", { field: labelOf(action, faulty.path) });
  if (problem) turn.mentionText(problem);
  const fields = Object.entries(action.input).map(([name, field]) => ({
    name,
    label: labelOf(action, name),
    ...limitsOf(field),
    options: choices.get(name) ?? listedFor(turn, field),
    value: task.input?.[name],
  }));
  task.waitingFor = "form";
  turn.say("guided.own.form", { what: action.title }, { type: "form", fields, problem });
  return null;
}

export const readForm: ReplyReader = ({ answer }) => (answer.type === "form" ? { input: answer.values } : null);
