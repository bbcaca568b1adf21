import { z } from "zod";
import type { VerifiedCustomer } from "../../../schema/domain/customer.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { accountOf } from "../../../schema/domain/own-actions/account.ts";
import { ownToolName } from "../../../schema/domain/own-actions/tool-name.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { Failure } from "../../../schema/result.ts";
import { askerOf, choicesFor, termsOf } from "../../actions/custom/terms.ts";
import { orderId } from "../../actions/inputs.ts";
import { modeOf } from "../../actions/traits.ts";
import type { Choices, OwnAction, OwnActions } from "../../ports/own-action.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import { say } from "../../texts/say.ts";
import { assessThen, policyDenied, propose } from "../action-tool.ts";
import { type Refusal, refusalOf, type ToolAnswer } from "../answer.ts";
import type { CallScope } from "../call-scope.ts";
import { MORE_TO_DO } from "../loop-inputs.ts";
import type { ToolProvider } from "../outside.ts";
import { customerTool, orderTool, type Tool } from "../tool.ts";

const ONLY_PROPOSES = "This tool only proposes it: the customer must tap Confirm. Never invent a value: ask for it.";
const HAS_CHOICES =
  "Some inputs are among the customer's own things, which only the shop can list. Leave those out at first: code " +
  "fills in one that has a single choice, and lists the others.";

/** The shop's words may be quoted in it, and they are no advice. */
function refusalFromShop(failure: Failure<AssessFailure>): Refusal {
  const { code, message } = failure;
  if (code === "invalid_input") return { code, message: `${message} Call the tool again.` };
  return code === "source_unavailable"
    ? { code, message: `${message} Try once more. If that fails too, escalate with reason source_failure.` }
    : refusalOf(failure);
}

function listed(choices: Choices): JsonObject[] {
  return [...choices].map(([input, options]) => ({ input, options }));
}

export function ownActionTool(action: OwnAction): Tool {
  async function run(
    order: Order,
    input: Record<string, unknown>,
    customer: VerifiedCustomer,
    scope: CallScope,
  ): Promise<ToolAnswer> {
    const { policy, locale } = scope.context;
    // The shop is not even asked for choices or a quote.
    if (modeOf(policy, "custom", action.id) === "off") return policyDenied(say(locale, "decision.actionOff"));
    const asker = askerOf(order, customer);
    const choices = await choicesFor(action, asker);
    if (!choices.ok) return refusalFromShop(choices.error);
    const terms = termsOf(action, asker, input, choices.value);
    if (terms.ok) {
      const request = { kind: "custom" as const, actionId: action.id, own: terms.value };
      return assessThen({ scope, customer, order, request }, propose, refusalFromShop);
    }
    const unchosen = (terms.error.issues ?? []).filter(({ path }) => choices.value.has(path));
    if (unchosen.length > 0 && unchosen.every(({ path }) => input[path] === undefined || input[path] === null)) {
      const next = "Ask the customer which they mean, unless they have said. Then call again with its value.";
      return { output: { state: "needs_choice", choices: listed(choices.value), next } };
    }
    const theirs = unchosen.length > 0 ? ` The choices are ${JSON.stringify(listed(choices.value))}.` : "";
    return { code: "invalid_input", message: `${terms.error.message}${theirs} Correct it, or ask the customer.` };
  }

  const basics = {
    description: [action.description, ONLY_PROPOSES, ...(action.choices ? [HAS_CHOICES] : [])].join("\n"),
    read: false,
  };
  const tool = action.order
    ? orderTool({
        ...basics,
        input: z.looseObject({ order_id: orderId }),
        run: ({ order }, scope, input, customer) => run(order, input, customer, scope),
      })
    : customerTool({
        ...basics,
        input: z.looseObject({}),
        run: (input, customer, scope) => run(accountOf(customer.email), input, customer, scope),
      });
  const mayBeLeftOut = (name: string): boolean =>
    !!action.choices && (action.chosen.length === 0 || action.chosen.includes(name));
  const order = action.order ? { order_id: { type: "string", description: orderId.description } } : {};
  return {
    ...tool,
    jsonSchema: {
      type: "object",
      properties: { ...order, ...action.input, ...MORE_TO_DO },
      required: [...Object.keys(order), ...Object.keys(action.input).filter((name) => !mayBeLeftOut(name))],
    },
  };
}

export function ownActionTools(actions: OwnActions): ToolProvider {
  const tools = Object.fromEntries([...actions.values()].map((each) => [ownToolName(each.id), ownActionTool(each)]));
  return { names: Object.keys(tools), load: async () => tools };
}
