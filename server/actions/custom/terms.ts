import { PLACEHOLDER } from "../../../schema/config/own-actions.ts";
import type { OrderRef } from "../../../schema/domain/order.ts";
import { isAccount } from "../../../schema/domain/own-actions/account.ts";
import type { OwnInput, OwnTerms, OwnWording } from "../../../schema/domain/own-actions/terms.ts";
import { fail, type Issue, ok, type Result } from "../../../schema/result.ts";
import type { Choices, OwnAction, OwnAsker, OwnCall, OwnRead } from "../../ports/own-action.ts";
import { readValue } from "./values.ts";
import { inSentenceCase } from "./wording.ts";

export function askerOf(order: OrderRef, customer: OwnAsker["customer"]): OwnAsker {
  const { source, id, number } = order;
  return {
    customer: { id: customer.id, email: customer.email },
    order: isAccount(order) ? null : { source, id, number },
  };
}

export function inputOf({ values }: OwnWording): OwnInput {
  return Object.fromEntries(values.map(({ name, value }) => [name, value]));
}

/** Exactly what the card showed. */
export function callOf(order: OrderRef, email: string, own: OwnTerms): OwnCall {
  return { ...askerOf(order, { id: own.customerId, email }), input: inputOf(own) };
}

export function labelOf({ input }: OwnAction, name: string): string {
  return input[name]?.title ?? inSentenceCase(name);
}

/** None for an action without a choices call. A customer who has nothing to choose from is refused. */
export async function choicesFor(action: OwnAction, asker: OwnAsker): OwnRead<Choices> {
  if (!action.choices) return ok(new Map());
  const read = await action.choices(asker);
  if (!read.ok) return read;
  // An input that the answer leaves out must not become free text.
  const names = new Set([...action.chosen, ...read.value.keys()]);
  const isEmpty = names.size === 0 || [...names].some((name) => !read.value.get(name)?.length);
  return isEmpty ? fail("not_allowed", "This customer has nothing that the action could be for.") : read;
}

/** Checks an input against the declaration and the customer's choices, and words it. Other keys are dropped. */
export function termsOf(
  action: OwnAction,
  { customer, order }: OwnAsker,
  raw: Record<string, unknown>,
  choices: Choices,
): Result<OwnTerms, "invalid_input"> {
  const issues: Issue[] = [];
  const values: OwnWording["values"] = [];
  for (const [name, field] of Object.entries(action.input)) {
    const options = choices.get(name);
    const read = readValue(field, raw[name] ?? (options?.length === 1 ? options[0]?.value : undefined));
    const picked = read.ok ? options?.find(({ value }) => value === read.value) : undefined;
    if (options && !picked) issues.push({ path: name, message: "Must be one of this customer's choices" });
    else if (!read.ok) issues.push({ path: name, message: read.error.message });
    else
      values.push({ name, label: labelOf(action, name), value: read.value, ...(picked && { choice: picked.label }) });
  }
  if (issues.length > 0) {
    return fail("invalid_input", `${issues.map(({ path, message }) => `${path}: ${message}`).join("; ")}.`, { issues });
  }
  const sentence = action.confirm.replace(PLACEHOLDER, (_placeholder, name: string) => {
    const filled = values.find((each) => each.name === name);
    return filled ? (filled.choice ?? String(filled.value)) : (order?.number ?? "");
  });
  const telling = values.filter(({ name }) => choices.has(name) || action.distinct.includes(name));
  const about = JSON.stringify(telling.map(({ value }) => value));
  return ok({ title: action.title, sentence, values, about, customerId: customer.id });
}
