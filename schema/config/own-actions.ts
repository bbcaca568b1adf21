import { z } from "zod";
import { actionKindSchema } from "../domain/action.ts";
import { OWN_ACTION_ID, usageCapSchema } from "../domain/own-actions/terms.ts";
import { ownToolName } from "../domain/own-actions/tool-name.ts";
import { toolNameSchema } from "../domain/tool-names.ts";
import type { McpServerConfig } from "./mcp.ts";
import { mcpToolName } from "./mcp.ts";
import { insecure, requireHttps } from "./outside-address.ts";
import { headerName, headerValue, sourceUrl } from "./sources/common.ts";

const MOST_INPUTS = 12;
const MOST_ACTIONS = 1000;
const MAX_TEXT = 2000;

const INPUT_NAME = /^[A-Za-z]\w{0,39}$/;
/** The tool and the card's sentence have their own use for these. */
const RESERVED_INPUTS = ["order_id", "more_to_do", "reply"];
export const PLACEHOLDER = /\{(\w+)\}/g;

const words = (most: number): z.ZodString => z.string().trim().min(1).max(most);
const described = { title: words(80).optional(), description: words(500).optional() };

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}

const fieldSchema = z
  .discriminatedUnion(
    "type",
    [
      z.strictObject({
        type: z.literal("string"),
        ...described,
        enum: z.array(words(200)).min(1).max(100).optional(),
        format: z.enum(["email", "date"]).optional(),
        pattern: z.string().refine(isPattern, "Must be a regular expression").optional(),
        /** The first is shown in the form. */
        examples: z.array(words(200)).min(1).max(5).optional(),
        minLength: z.int().min(0).max(MAX_TEXT).optional(),
        maxLength: z.int().min(1).max(MAX_TEXT).optional(),
      }),
      z.strictObject({
        type: z.enum(["integer", "number"]),
        ...described,
        enum: z.array(z.number()).min(1).max(100).optional(),
        minimum: z.number().optional(),
        maximum: z.number().optional(),
      }),
      z.strictObject({ type: z.literal("boolean"), ...described }),
    ],
    { error: ({ input }) => (typeof input === "string" ? "Must hold fields, as in { type: integer }" : undefined) },
  )
  .superRefine((field, context) => {
    const refuse = (path: string, least: string): void =>
      context.addIssue({ code: "custom", path: [path], message: `Must not be less than ${least}` });
    if (field.type === "boolean") return;
    if (field.type === "string") {
      if ((field.minLength ?? 0) > (field.maxLength ?? MAX_TEXT)) refuse("maxLength", "minLength");
    } else if ((field.minimum ?? -Infinity) > (field.maximum ?? Infinity)) refuse("maximum", "minimum");
  });
export type Field = z.infer<typeof fieldSchema>;

const BUILT_IN: string[] = [...actionKindSchema.options, ...toolNameSchema.options];

export const declaredSchema = z.strictObject({
  id: z
    .string()
    .regex(OWN_ACTION_ID, "Must be up to 50 lower-case letters, digits and underscores, and begin with a letter")
    .refine((id) => !BUILT_IN.includes(id) && !(id in {}), "Is the name of something built in, so choose another"),
  /** On cards, tickets and the menu. Left out, it is the id in words. */
  title: words(80).optional(),
  /** For the model. */
  description: words(2000),
  input: z.record(z.string(), fieldSchema).default({}),
  confirm: words(500),
  order: z.boolean().default(false),
  idempotent: z.boolean().default(false),
  maxPerCustomer: usageCapSchema.optional(),
  /** The inputs that the choices call must answer for. Left out: whichever it does answer for, and at least one. */
  chosen: z.array(z.string()).default([]),
  /** Inputs, beside the chosen ones, whose values make two requests different ones. */
  distinct: z.array(z.string()).default([]),
  /** How the quote's amount, and the one that is sent, are written. */
  money: z.enum(["major", "minor"]).default("major"),
});
export type Declaration = z.infer<typeof declaredSchema>;

export function checkDeclaration(declared: Declaration, hasChoices: boolean, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
  const names = Object.keys(declared.input);
  if (names.length > MOST_INPUTS) refuse(["input"], `Must hold at most ${MOST_INPUTS} inputs`);
  for (const name of names) {
    if (!INPUT_NAME.test(name)) refuse(["input", name], "Must be named with up to 40 letters, digits and underscores");
    else if (RESERVED_INPUTS.includes(name) || name in {}) {
      const hint = name === "order_id" ? "write order: true instead" : "choose another";
      refuse(["input", name], `Is a name that Handrail uses, so ${hint}`);
    }
  }
  const known = declared.order ? [...names, "order_id"] : names;
  for (const [, name = ""] of declared.confirm.matchAll(PLACEHOLDER)) {
    if (known.includes(name)) continue;
    const need = name === "order_id" ? "needs order: true" : `must be one of: ${known.join(", ") || "(no inputs)"}`;
    refuse(["confirm"], `{${name}} ${need}`);
  }
  if (/[{}]/.test(declared.confirm.replace(PLACEHOLDER, ""))) {
    refuse(["confirm"], "Write an input in single braces with no spaces, as in {months}");
  }
  for (const list of ["chosen", "distinct"] as const) {
    for (const [index, name] of declared[list].entries()) {
      if (!names.includes(name)) refuse([list, index], "Must be one of the action's inputs");
    }
  }
  if (declared.chosen.length > 0 && !hasChoices) refuse(["chosen"], "Needs a call that gives the choices");
  if (hasChoices && names.length === 0) refuse(["input"], "Must hold the input that the choices are for");
}

const mcpCallSchema = z.strictObject({
  /** The id of one of the configuration's `mcp` servers. */
  server: z.string(),
  tool: words(128),
  quoteTool: words(128).optional(),
  choicesTool: words(128).optional(),
  /** The arguments that code fills in. */
  emailArgument: words(64).default("email"),
  orderArgument: words(64).default("order_id"),
  keyArgument: words(64).optional(),
  amountArgument: words(64).optional(),
});
export type McpCall = z.infer<typeof mcpCallSchema>;

function checkMcpCall({ input, idempotent }: Declaration, mcp: McpCall, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
  if (idempotent && !mcp.keyArgument) refuse(["idempotent"], "Needs mcp.keyArgument, by which the tool knows a repeat");
  for (const field of ["quoteTool", "choicesTool"] as const) {
    if (mcp[field] === mcp.tool) refuse(["mcp", field], "Must not be the action's own tool: it runs before Confirm");
  }
  for (const name of [mcp.emailArgument, mcp.orderArgument, mcp.keyArgument, mcp.amountArgument]) {
    if (name && Object.hasOwn(input, name)) refuse(["input", name], "Is an argument that Handrail fills in itself");
  }
}

const configuredSchema = declaredSchema
  .extend({
    url: sourceUrl.optional(),
    quoteUrl: sourceUrl.optional(),
    choicesUrl: sourceUrl.optional(),
    headers: z.record(headerName, headerValue).default({}),
    insecure,
    mcp: mcpCallSchema.optional(),
  })
  .superRefine(requireHttps("url"))
  .superRefine(requireHttps("quoteUrl"))
  .superRefine(requireHttps("choicesUrl"))
  .superRefine((action, context) => {
    const { url, mcp } = action;
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if ((url === undefined) === (mcp === undefined)) refuse("url", "Give one of url and mcp");
    for (const field of ["quoteUrl", "choicesUrl"] as const) {
      if (action[field] && mcp) refuse(field, `Goes with url. With mcp, give mcp.${field.replace("Url", "Tool")}`);
      else if (action[field] && action[field] === url)
        refuse(field, "Must differ from url: it is called before Confirm");
    }
    for (const field of ["url", "quoteUrl", "choicesUrl"] as const) {
      if (/[{}]|%7B/i.test(action[field] ?? ""))
        refuse(field, "Cannot hold an {input}: the values are sent in the body");
    }
    if (action.money === "minor" && !action.quoteUrl && !mcp?.quoteTool)
      refuse("money", "Needs a call that gives a quote");
    if (mcp) checkMcpCall(action, mcp, context);
    checkDeclaration(action, Boolean(action.choicesUrl ?? mcp?.choicesTool), context);
  });
export type OwnActionConfig = z.infer<typeof configuredSchema>;

export const ownActionsSchema = z
  .array(configuredSchema)
  .max(MOST_ACTIONS)
  .superRefine((all, context) => {
    for (const [index, { id }] of all.entries()) {
      if (all.findIndex((other) => other.id === id) === index) continue;
      context.addIssue({ code: "custom", path: [index, "id"], message: "An earlier action has the same id" });
    }
  })
  .default([]);

const code = z.custom((value) => typeof value === "function", "Must be a function");

/** An action that the library is given. */
export const codedActionSchema = declaredSchema
  .extend({ run: code, quote: code.optional(), choices: code.optional() })
  .superRefine((action, context) => checkDeclaration(action, action.choices !== undefined, context));

export function requireActionServers(
  { actions, mcp: servers }: { actions: OwnActionConfig[]; mcp: McpServerConfig[] },
  context: z.RefinementCtx,
): void {
  const reads = servers.flatMap(({ id, readOnlyTools }) =>
    Object.keys(readOnlyTools).map((tool) => mcpToolName(id, tool)),
  );
  for (const [index, { id: actionId, mcp }] of actions.entries()) {
    if (reads.includes(ownToolName(actionId))) {
      context.addIssue({
        code: "custom",
        path: ["actions", index, "id"],
        message: "Its tool would have the name of an MCP server's",
      });
    }
    if (!mcp) continue;
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: ["actions", index, "mcp", field], message });
    const server = servers.find(({ id }) => id === mcp.server);
    if (!server) refuse("server", "Must be the id of a server under mcp");
    else if (Object.hasOwn(server.readOnlyTools, mcp.tool)) {
      refuse("tool", "Is also among the server's readOnlyTools, where a model could call it with no Confirm");
    }
  }
}
