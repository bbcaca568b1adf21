import { ownToolName } from "../../../schema/domain/own-actions/tool-name.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { modeOf } from "../../actions/traits.ts";
import type { Finding } from "../../ports/order-source.ts";
import type { OwnAction } from "../../ports/own-action.ts";

/** A shop can have hundreds of actions on one host. */
const AT_ONCE = 8;

const MODES = { automatic: "runs on the customer's Confirm", review: "goes to staff for approval" };

function checkPolicy({ id, order }: OwnAction, policy: Policy): Finding {
  const mode = modeOf(policy, "custom", id);
  const holders = policy.specialists.filter(({ tools }) => tools.includes(ownToolName(id)));
  if (mode === "off") return { level: "ok", message: "It is off." };
  if (holders.length === 0) {
    return { level: "warning", message: `No specialist has ${ownToolName(id)}, so no customer can ask for it.` };
  }
  const blind = holders.find(({ tools }) => order && !tools.includes("list_orders"));
  if (blind) return { level: "warning", message: `It takes an order, and "${blind.id}" cannot list orders.` };
  const how =
    mode === "automatic" && policy.mode !== "automatic" ? `goes to staff, as the mode is ${policy.mode}` : MODES[mode];
  return { level: "ok", message: `It ${how}, and is offered by ${holders.map((holder) => holder.id).join(", ")}.` };
}

/** Listing a customer's choices only reads. The quote needs an input, so it is not tried. */
async function checkChoices({ choices, order }: OwnAction, email: string | undefined): Promise<Finding[]> {
  if (!choices || !email || order) return [];
  const read = await choices({ customer: { id: "doctor", email }, order: null });
  if (!read.ok)
    return [{ level: read.error.code === "not_allowed" ? "warning" : "error", message: read.error.message }];
  const found = [...read.value].map(([name, options]) => `${options.length} for ${name}`).join(", ");
  return [
    found
      ? { level: "ok", message: `The choices of ${email}: ${found}.` }
      : { level: "warning", message: "The choices call answered for none of the inputs." },
  ];
}

/** Runs none of them. */
export async function checkOwnActions(actions: OwnAction[], policy: Policy, email?: string): Promise<Finding[]> {
  const checkOne = async (action: OwnAction): Promise<Finding[]> =>
    [...(await action.check()), ...(await checkChoices(action, email)), checkPolicy(action, policy)].map(
      ({ level, message }) => ({ level, message: `${action.id}: ${message}` }),
    );
  const findings: Finding[] = [];
  for (let from = 0; from < actions.length; from += AT_ONCE) {
    findings.push(...(await Promise.all(actions.slice(from, from + AT_ONCE).map(checkOne))).flat());
  }
  return findings;
}
