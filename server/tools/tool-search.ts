// A specialist with many of the shop's tools is shown two in their place, so its requests do not grow with their number.
// The API's own tool search would still be sent every definition, and not every cloud has it.

import { z } from "zod";
import { toolNameSchema } from "../../schema/domain/tool-names.ts";
import type { ToolCall } from "../ports/tool.ts";
import { MORE_TO_DO } from "./loop-inputs.ts";
import type { OutsideTools } from "./outside.ts";
import { rankByWords } from "./search-words.ts";
import { publicTool, type Tool } from "./tool.ts";

export const FIND_TOOL = "find_shop_tool";
const USE_TOOL = "use_shop_tool";

const MOST_SHOWN = 12;
const MOST_FOUND = 5;
const MOST_NAMED = 300;

const wrappedSchema = z.object({
  name: z.string(),
  input: z.record(z.string(), z.unknown()).default({}),
  more_to_do: z.boolean().optional().catch(undefined),
});

/** `runTools` unwraps each valid call first, so this runs only to report an invalid one. */
const useTool: Tool = {
  ...publicTool({
    description: `Calls a tool that ${FIND_TOOL} has found.`,
    read: false,
    input: wrappedSchema,
    run: () => ({ code: "invalid_input", message: `name: Must be a tool that ${FIND_TOOL} has found.` }),
  }),
  shown: "always",
  jsonSchema: {
    type: "object",
    properties: { name: { type: "string" }, input: { type: "object" }, ...MORE_TO_DO },
    required: ["name", "input"],
  },
};

function findTool(among: [string, Tool][]): Tool {
  const tool = publicTool({
    description:
      "Searches the shop's own tools, which are not listed here: lookups, and changes that the customer confirms. " +
      `Search before you say that something cannot be done, then call what you find through ${USE_TOOL}.`,
    read: true,
    input: z.object({ query: z.coerce.string().max(200).describe("A few words for what the customer wants.") }),
    run({ query }, { context }) {
      const ranked = rankByWords(query, among, ([name, { description }]) => [name, description]);
      if (ranked.length === 0) {
        const names = among
          .slice(0, MOST_NAMED)
          .map(([name]) => name)
          .join(" ");
        return { output: { tools: [], names, next: "No tool has those words. If a name fits, search for it." } };
      }
      const tools = ranked.slice(0, MOST_FOUND).map(([name, found]) => ({
        name,
        description: found.description,
        // As text, or the hooks would take a property called `amount` for money.
        input: JSON.stringify(found.jsonSchema ?? z.toJSONSchema(found.schema(context))),
      }));
      return { output: { tools } };
    },
  });
  return { ...tool, shown: "always" };
}

/** `granted` holds only what the specialist may call, so a search can find nothing else. */
export function withToolSearch(granted: OutsideTools): OutsideTools {
  const own = [...granted].filter(([name]) => !toolNameSchema.safeParse(name).success);
  if (own.length <= MOST_SHOWN) return granted;
  const hidden = own.map(([name, tool]): [string, Tool] => [name, { ...tool, shown: "when_found" }]);
  return new Map([...granted, ...hidden, [FIND_TOOL, findTool(own)], [USE_TOOL, useTool]]);
}

/** The call that is meant, so that the allow-list and every other hook see the real tool. */
export function unwrapped(call: ToolCall, outside: OutsideTools): ToolCall {
  const { data } = outside.get(call.name) === useTool ? wrappedSchema.safeParse(call.input) : { data: undefined };
  if (!data) return call;
  const { name, input, more_to_do } = data;
  return { id: call.id, name, input: more_to_do === undefined ? input : { ...input, more_to_do } };
}
