import type { Tool } from "@anthropic-ai/sdk/resources/messages";
import type { Policy, Specialist } from "../../schema/domain/policy.ts";
import { grantedTools, toolNameSchema } from "../../schema/domain/tool-names.ts";
import type { Json } from "../../schema/json.ts";
import type { OutsideTools } from "../tools/outside.ts";
import { type ToolDefinition, toolDefinitions } from "../tools/registry.ts";

export const CACHED = { cache_control: { type: "ephemeral" } } as const;

/** A shorter description that is repeated is left out, as pointing to it would save little. */
const WORTH_A_POINTER = 100;

/**
 * A specialist's tools as a request holds them. The cache is by prefix and tools come first, so all that specialists can
 * share is the tools with which their lists begin. The commonest therefore lead, and a mark ends each shared run.
 */
export function toolList(specialist: Specialist, policy: Policy, outside: OutsideTools): Tool[] {
  // Each model has its own cache.
  const peers = policy.specialists.filter(({ id, model }) => id !== specialist.id && model === specialist.model);
  const holdings = [specialist, ...peers].map(({ tools }) => grantedTools(tools));
  const holders = (name: string): number => holdings.filter((held) => held.includes(name)).length;
  // A transfer's input names the other specialists, so no two are alike.
  const shareable: string[] = toolNameSchema.options
    .filter((name) => name !== "transfer_to_specialist" && !outside.has(name) && holders(name) > 1)
    .sort((a, b) => holders(b) - holders(a));
  const [own = [], ...others] = holdings.map((held) => shareable.filter((name) => held.includes(name)));
  const runs = others.map((theirs) => commonLength(own, theirs)).filter((length) => length > 0);
  const marks = [Math.min(...runs), Math.max(...runs)];

  const place = ({ name }: ToolDefinition): number => (own.includes(name) ? own.indexOf(name) : own.length);
  const described = new Map<string, string>();
  return toolDefinitions(specialist, policy, outside)
    .sort((a, b) => place(a) - place(b))
    .map((tool) => (outside.has(tool.name) ? tool : withoutRepeats(tool, described)))
    .map((tool, at) => (marks.includes(at + 1) ? { ...tool, ...CACHED } : tool));
}

function commonLength(a: string[], b: string[]): number {
  const parting = a.findIndex((name, at) => name !== b[at]);
  return parting === -1 ? a.length : parting;
}

/** Many tools take the same inputs, which only the first describes. `described` has that tool for each description. */
function withoutRepeats(tool: ToolDefinition, described: Map<string, string>): ToolDefinition {
  const schema = JSON.stringify(tool.input_schema, (key, value: Json) => {
    if (key !== "description" || typeof value !== "string") return value;
    const first = described.get(value) ?? tool.name;
    described.set(value, first);
    if (first === tool.name) return value;
    return value.length < WORTH_A_POINTER ? undefined : `As in ${first}.`;
  });
  return { ...tool, input_schema: JSON.parse(schema) };
}
