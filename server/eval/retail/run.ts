import { OWN_TOOL_PREFIX, ownToolName } from "../../../schema/domain/own-actions/tool-name.ts";
import { type Policy, policySchema } from "../../../schema/domain/policy.ts";
import { toolOf } from "../../actions/traits.ts";
import type { Model } from "../../model/model.ts";
import { playedCustomer } from "../scenarios/customer.ts";
import { type Design, type Run, runChat, type Setup } from "../scenarios/run.ts";
import { ACCOUNT_ADDRESS, accountAddressAction } from "./account-address.ts";
import { RetailBooks } from "./books.ts";
import { nameOf } from "./data.ts";
import { RetailSource } from "./source.ts";
import type { Change, RetailTask } from "./tasks.ts";

const MOST_MOVES = 50;

/** What the benchmark's own agents learn from its policy document, and no tool's result shows. */
const HOUSE_RULES = `This shop takes only one return, exchange or change of items for each order, and cannot cancel an order after one. So learn all that the customer wants on an order before you propose anything on it. Money goes back only for a cancellation or for goods that are returned. The shop settles a difference in price itself, by the means of payment that the customer wants.`;

/** The benchmark's shop has no dates, limits or photos. Only the models and the specialists are kept from `policy`. */
function retailPolicy({ models, specialists, secondLook, actions }: Policy, { capabilities }: RetailSource): Policy {
  const modes = Object.keys(actions).map((kind) => [
    kind,
    capabilities.actions.some((has) => has === kind) ? "automatic" : "off",
  ]);
  return policySchema.parse({
    timezone: "America/New_York",
    mode: "automatic",
    models,
    secondLook,
    specialists: specialists.map((each) => ({
      ...each,
      prompt: `${each.prompt}\n\n${HOUSE_RULES}`,
      tools: [
        ...each.tools.filter((tool) => !tool.startsWith(OWN_TOOL_PREFIX)),
        ...(each.tools.includes(toolOf("change_address")) ? [ownToolName(ACCOUNT_ADDRESS.id)] : []),
      ],
    })),
    actions: { ...Object.fromEntries(modes), [ACCOUNT_ADDRESS.id]: "automatic" },
    refunds: {
      windowDays: null,
      autoApproveUpTo: { USD: "1000000.00" },
      rules: [{ name: "Goods come back first", when: {}, then: "return_first" }],
    },
  });
}

const NO_TOOL: Change["name"][] = ["modify_pending_order_payment"];

function stateAfter(changes: Change[], { data, user }: RetailTask): string[] {
  const books = new RetailBooks(data, user);
  for (const change of changes) books.apply(change);
  return books.state();
}

export function isOutOfReach(task: RetailTask): boolean {
  const possible = task.changes.filter(({ name }) => !NO_TOOL.includes(name));
  return stateAfter(possible, task).join() !== stateAfter(task.changes, task).join();
}

/** It passes if the books end as the task's own calls would leave them. */
export function runRetailTask(task: RetailTask, design: Design, setup: Setup & { model: Model }): Promise<Run> {
  const source = new RetailSource(task);
  const name = nameOf(task.user);
  return runChat(design, setup.openStage, {
    policy: retailPolicy(setup.policy, source),
    source,
    ownActions: new Map([[ACCOUNT_ADDRESS.id, accountAddressAction(source.books)]]),
    shopper: { name, email: task.user.email, signedIn: false, locale: "en" },
    player: playedCustomer({ name, goal: task.goal, mostMoves: MOST_MOVES }, setup.model, setup.customerModel),
    judge(_stage, { events }) {
      const found = source.books.state();
      const faults = stateAfter(task.changes, task).flatMap((wanted, index) =>
        wanted === found[index] ? [] : `Expected: ${wanted}. Found: ${found[index]}.`,
      );
      // Some tasks expect no change, which a customer who never spoke would meet too.
      const hasSpoken = events.some((event) => event.type === "message" && event.author === "customer");
      return { faults: hasSpoken ? faults : ["The customer's model left without a word."], routedRight: null };
    },
  });
}
