import { z } from "zod";
import type { Config } from "../../schema/config/config.ts";
import { mcpToolName } from "../../schema/config/mcp.ts";
import { codedActionSchema } from "../../schema/config/own-actions.ts";
import { adminUrl } from "../../schema/config/sources/common.ts";
import { orderStatusSchema } from "../../schema/domain/order.ts";
import { ownToolName } from "../../schema/domain/own-actions/tool-name.ts";
import { timeZoneSchema } from "../../schema/domain/time-zone.ts";
import { IMPLIED_TOOLS, toolNameSchema } from "../../schema/domain/tool-names.ts";
import { toIssues } from "../../schema/issues.ts";
import type { Hooks } from "../hooks/hook.ts";
import type { OrderSource } from "../ports/order-source.ts";
import type { OwnAction } from "../ports/own-action.ts";
import type { Log } from "../ports/platform.ts";
import { StartupError } from "../ports/startup-error.ts";
import type { ToolProvider } from "../tools/outside.ts";
import { customerTool, type Tool } from "../tools/tool.ts";
import { toOwnAction } from "./action.ts";
import { inTime } from "./deadline.ts";
import { withOwnHooks } from "./hooks.ts";
import { toOrderSource } from "./source.ts";
import type { HandrailOptions, Tool as OwnTool } from "./types.ts";

/** A shop's own code, in the forms that the product uses inside. */
export interface Additions {
  sources: OrderSource[];
  tools: ToolProvider;
  actions: OwnAction[];
  hooks: Hooks;
}

const name = z.string().regex(/^[\w-]{1,40}$/, "Must be letters, digits, dashes and underscores");
const code = z.custom((value) => typeof value === "function", "Must be a function");
const hookList = z
  .array(
    z.object({
      name: z.string(),
      matcher: z.string().refine(isPattern, "Must be a regular expression").optional(),
      run: code,
    }),
  )
  .optional();

const additionsSchema = z.object({
  sources: z.array(
    z.object({
      id: name,
      timezone: timeZoneSchema.optional(),
      money: z.enum(["major", "minor"]).optional(),
      statuses: z.record(z.string(), orderStatusSchema).optional(),
      adminUrl,
      listOrders: code,
      getOrder: code,
    }),
  ),
  tools: z.array(
    z.object({
      name,
      description: z.string().min(1),
      input: z.instanceof(z.ZodObject, { error: "Must be a z.object() of zod 4" }),
      run: code,
    }),
  ),
  actions: z.array(codedActionSchema),
  // Strict, as a misspelt event would silently guard nothing.
  hooks: z.strictObject({ PreToolUse: hookList, PostToolUse: hookList }),
});

export function readAdditions(
  { sources = [], tools = [], actions = [], hooks = {} }: HandrailOptions,
  config: Config,
  log: Log,
): Additions {
  const { data, error } = additionsSchema.safeParse({ sources, tools, actions, hooks });
  if (error)
    throw new StartupError(
      toIssues(error)
        .map(({ path, message }) => `${path}: ${message}`)
        .join("\n"),
    );
  refuseTwins(
    "sources",
    [...config.sources, ...sources].map(({ id }) => id),
  );
  const ids = [...config.actions, ...actions].map(({ id }) => id);
  refuseTwins("actions", ids);
  const fromMcp = config.mcp.flatMap(({ id, readOnlyTools }) =>
    Object.keys(readOnlyTools).map((tool) => mcpToolName(id, tool)),
  );
  refuseTwins("tools", [
    ...toolNameSchema.exclude(IMPLIED_TOOLS).options,
    ...fromMcp,
    ...ids.map(ownToolName),
    ...tools.map((tool) => tool.name),
  ]);
  const byName = Object.fromEntries(tools.map((tool) => [tool.name, toTool(tool)]));
  return {
    sources: sources.map((source) => toOrderSource(source, log)),
    tools: { names: Object.keys(byName), load: async () => byName },
    actions: data.actions.flatMap((declared, index) =>
      actions[index] ? toOwnAction(declared, actions[index], log) : [],
    ),
    hooks: withOwnHooks(hooks),
  };
}

function toTool(tool: OwnTool): Tool {
  return customerTool({
    description: tool.description,
    read: true,
    input: tool.input,
    async run(input, { email }) {
      const result = await inTime(() => tool.run(input, { customer: { email } }));
      // Through JSON, so that a Date or an undefined is stored as the model sees it.
      return { output: { result: JSON.parse(JSON.stringify(result ?? null)) } };
    },
  });
}

function refuseTwins(kind: string, names: string[]): void {
  const twin = names.find((each, index) => names.indexOf(each) !== index);
  if (twin) throw new StartupError(`Two ${kind} are called "${twin}".`);
}

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}
