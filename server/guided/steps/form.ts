import type { Field } from "../../../schema/config/own-actions.ts";
import type { FormField, Option, OwnInput } from "../../../schema/domain/own-actions/terms.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { inputOf, labelOf, termsOf } from "../../actions/custom/terms.ts";
import { longestText } from "../../actions/custom/values.ts";
import type { Choices, OwnAction, OwnAsker } from "../../ports/own-action.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { asPlainText } from "../requests.ts";
import type { ReplyReader } from "./step.ts";

function listedFor(turn: GuidedTurn, field: Field): Option[] | undefined {
  if (field.type !== "boolean") return field.enum?.map((value) => ({ value, label: String(value) }));
  return [true, false].map((value) => ({ value, label: turn.text(value ? "own.yes" : "own.no") }));
}

function limitsOf(field: Field): Omit<FormField, "name" | "label"> {
  if (field.type === "boolean") return { type: "text" };
  if (field.type !== "string") return { type: field.type, minimum: field.minimum, maximum: field.maximum };
  const { format = "text", minLength, examples } = field;
  return { type: format, maxLength: longestText(field), mayBeEmpty: minLength === 0, example: examples?.[0] };
}

/** What a field takes, for a customer whose entry it has refused. */
function whatItTakes(turn: GuidedTurn, field: Field, isList: boolean): string {
  if (isList || field.type === "boolean") return turn.text("guided.own.takes.choice");
  if (field.type !== "string") {
    const { type, minimum, maximum } = field;
    const least = minimum === undefined ? [] : turn.text("guided.own.takes.least", { least: minimum });
    const most = maximum === undefined ? [] : turn.text("guided.own.takes.most", { most: maximum });
    return [turn.text(`guided.own.takes.${type}`), least, most].flat().join(" ");
  }
  const { format, pattern, minLength = 1, examples: [example] = [] } = field;
  const form = format ?? (pattern ? "pattern" : "text");
  const takes = turn.text(`guided.own.takes.${form}`, { least: minLength, most: longestText(field) });
  return example ? `${takes} ${turn.text("guided.own.takes.example", { example })}` : takes;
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
  const fields = Object.entries(action.input).map(([name, field]) => ({
    name,
    label: labelOf(action, name),
    ...limitsOf(field),
    options: choices.get(name) ?? listedFor(turn, field),
    value: task.input?.[name],
  }));
  const wrong = fields.find(({ name }) => name === faulty?.path);
  const declared = wrong && action.input[wrong.name];
  const problem =
    declared &&
    `${turn.text("guided.own.invalid", { field: wrong.label })} ${whatItTakes(turn, declared, wrong.options !== undefined)}`;
  if (problem) turn.mentionText(asPlainText(problem));
  task.waitingFor = "form";
  turn.say("guided.own.form", { what: action.title }, { type: "form", fields, problem });
  return null;
}

export const readForm: ReplyReader = ({ answer }) => (answer.type === "form" ? { input: answer.values } : null);
