import { z } from "zod";
import { keywordViolations } from "./keywords.ts";
import { MODELS } from "./models.ts";
import { countParameters, schemaViolations } from "./output-schema.ts";
import { type Block, blocksOf, canonical, type MessagesRequest, promptOf } from "./request.ts";
import { signatureViolations } from "./signatures.ts";

const cache_control = z.strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() }).nullish();
const identifier = z.string().regex(/^[a-zA-Z0-9_-]{1,128}$/);
const object = z.record(z.string(), z.unknown());
const words = z.string().regex(/\S/, "text content blocks must contain non-whitespace text");
const textBlock = z.strictObject({
  type: z.literal("text"),
  text: words,
  citations: z.null().optional(),
  cache_control,
});

const IMAGE_SIGNATURES = {
  "image/jpeg": "/9j/",
  "image/png": "iVBORw0KGg",
  "image/gif": "R0lGOD",
  "image/webp": "UklGR",
};
const imageSource = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("url"), url: z.url({ protocol: /^https$/ }) }),
  z
    .strictObject({
      type: z.literal("base64"),
      media_type: z.enum(Object.keys(IMAGE_SIGNATURES)),
      data: z
        .string()
        .max(5 * 1024 * 1024)
        // A pattern for the whole text overflows once V8 stops optimising patterns, as it does in a long-lived process.
        .refine((data) => !/[^A-Za-z0-9+/=]|=[^=]|===/.test(data), "invalid base64 data"),
    })
    .refine(
      ({ media_type, data }) => data.startsWith(IMAGE_SIGNATURES[media_type as keyof typeof IMAGE_SIGNATURES]),
      "image does not match its media type",
    ),
]);
const media = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("image"), source: imageSource, cache_control }),
  z.looseObject({ type: z.enum(["document", "search_result"]), cache_control }),
]);

/** A string stands for one text block. */
function contentOf(block: z.ZodType): z.ZodType<unknown[]> {
  return z.preprocess((value) => (typeof value === "string" ? blocksOf(value) : value), z.array(block));
}

const toolResult = z
  .strictObject({
    type: z.literal("tool_result"),
    tool_use_id: identifier,
    content: contentOf(z.discriminatedUnion("type", [textBlock, media])).optional(),
    is_error: z.boolean().optional(),
    status: z.enum(["running", "completed", "failed"]).optional(),
    cache_control,
  })
  .refine((block) => block.is_error === undefined || !block.status, "is_error cannot be combined with status");

const toolUse = z.strictObject({
  type: z.literal("tool_use"),
  id: identifier,
  name: identifier,
  input: object,
  caller: object.optional(),
  cache_control,
});
const thinking = z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() });

function messageOf(role: string, block: z.ZodType) {
  const content = contentOf(block).refine((blocks) => blocks.length > 0, "messages must have non-empty content");
  return z.strictObject({ role: z.literal(role), content });
}

const requestSchema = z.strictObject({
  model: z.enum(Object.keys(MODELS), { error: "unknown model" }),
  max_tokens: z.int().min(1).max(128_000),
  messages: z
    .array(
      z.discriminatedUnion("role", [
        messageOf("user", z.discriminatedUnion("type", [textBlock, media, toolResult])),
        messageOf("assistant", z.discriminatedUnion("type", [textBlock, toolUse, thinking])),
        messageOf("system", textBlock),
      ]),
    )
    .min(1),
  system: contentOf(textBlock).optional(),
  tools: z
    .array(
      z.strictObject({
        type: z.literal("custom").nullish(),
        name: identifier,
        description: z.string().optional(),
        input_schema: z.looseObject({ type: z.literal("object") }),
        input_examples: z.array(object).optional(),
        strict: z.boolean().optional(),
        eager_input_streaming: z.boolean().nullish(),
        cache_control,
      }),
    )
    .optional(),
  tool_choice: z.looseObject({ type: z.enum(["auto", "any", "tool", "none"]) }).optional(),
  thinking: z.looseObject({ type: z.string() }).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(["low", "medium", "high", "xhigh", "max"]).nullish(),
      format: z.strictObject({ type: z.literal("json_schema"), schema: object }).nullish(),
    })
    .optional(),
  metadata: z.strictObject({ user_id: z.string().max(512).nullish() }).optional(),
  stop_sequences: z.array(words).optional(),
  service_tier: z.enum(["auto", "standard_only"]).optional(),
  inference_geo: z.string().nullish(),
  stream: z.boolean().optional(),
  cache_control,
});

/** The message of the 400 that the API would answer, if any. A turn in `pausedTurns` may end the messages. */
export function findViolation(body: unknown, pausedTurns: Set<string>): string | undefined {
  if (hasLoneSurrogate(body)) return "The request body is not valid JSON: lone surrogate in string";
  const issue = requestSchema.safeParse(body).error?.issues[0];
  if (issue) return `${issue.path.join(".") || "request"}: ${issue.message}`;
  const request = body as MessagesRequest;
  return [
    ...modelViolations(request),
    ...toolViolations(request),
    ...turnViolations(request, pausedTurns),
    ...cacheViolations(request),
    ...signatureViolations(request),
  ][0];
}

function hasLoneSurrogate(value: unknown): boolean {
  if (typeof value === "string") return !value.isWellFormed();
  return typeof value === "object" && value !== null && Object.entries(value).flat().some(hasLoneSurrogate);
}

function* modelViolations({ model, thinking, tool_choice, output_config }: MessagesRequest): Generator<string> {
  const rules = MODELS[model];
  if (thinking && !rules?.thinking.includes(thinking.type)) {
    yield `thinking.type: "${thinking.type}" is not supported for ${model}`;
  }
  if (rules?.refusesEffort && output_config?.effort) yield "This model does not support the effort parameter.";
  if (thinking?.type === "disabled" && ["xhigh", "max"].includes(output_config?.effort ?? "")) {
    yield "output_config.effort: must be high or lower when thinking is disabled";
  }
  if ((tool_choice?.type === "any" || tool_choice?.type === "tool") && !rules?.forcedToolChoice) {
    yield `tool_choice: type "${tool_choice.type}" is not supported for ${model}`;
  }
}

function* toolViolations({ tools = [], tool_choice, output_config }: MessagesRequest): Generator<string> {
  const names = tools.map((tool) => tool.name);
  if (new Set(names).size < names.length) yield "tools: tool names must be unique";
  if (tool_choice?.type === "tool" && !names.includes(tool_choice.name)) yield "tool_choice: no tool has that name";
  for (const { name, input_schema, strict } of tools) {
    if (input_schema.oneOf || input_schema.anyOf || input_schema.allOf) {
      yield `tools.${name}.input_schema: oneOf, anyOf and allOf are not supported at the top level`;
    }
    yield* keywordViolations(input_schema, `tools.${name}.input_schema`);
    if (strict) yield* schemaViolations(input_schema, `tools.${name}.input_schema`);
  }
  const strictSchemas = tools.filter((tool) => tool.strict).map((tool) => tool.input_schema);
  if (strictSchemas.length > 20) yield "tools: at most 20 tools may be strict";
  const format = output_config?.format?.schema;
  if (format) yield* schemaViolations(format, "output_config.format.schema");
  const { optional, unions } = countParameters([...strictSchemas, format ?? {}]);
  if (optional > 24) yield "Schemas have more than 24 optional parameters";
  if (unions > 16) yield "Schemas have more than 16 parameters with union types";
}

function* turnViolations({ messages }: MessagesRequest, pausedTurns: Set<string>): Generator<string> {
  const turns: { role: string; blocks: Block[]; path: string }[] = [];
  for (const [index, { role, content }] of messages.entries()) {
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [], path: `messages.${index}` });
    turns.at(-1)?.blocks.push(...blocksOf(content));
  }
  const callsIn = (blocks: Block[] = []) => blocks.flatMap((block) => (block.type === "tool_use" ? [block.id] : []));
  const resultsIn = (blocks: Block[] = []) =>
    blocks.flatMap((block) => (block.type === "tool_result" ? [block.tool_use_id] : []));

  for (const [index, { role, blocks, path }] of turns.entries()) {
    const [before, after] = [turns[index - 1], turns[index + 1]];
    if (role === "system" && (before?.role !== "user" || after?.role === "user")) {
      yield `${path}: a system message must follow a user message, and be last or precede an assistant message`;
    }
    const unanswered = callsIn(blocks).filter((id) => !resultsIn(after?.blocks).includes(id));
    if (unanswered.length > 0) {
      yield `${path}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${unanswered}`;
    }
    const results = resultsIn(blocks);
    const orphan = results.find((id) => !callsIn(before?.blocks).includes(id));
    if (orphan) yield `${path}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${orphan}`;
    if (new Set(results).size < results.length) yield `${path}: each \`tool_use\` must have a single result`;
    if (resultsIn(blocks.slice(results.length)).length > 0) yield `${path}: \`tool_result\` blocks must come first`;
    if (!after && role === "assistant" && !pausedTurns.has(canonical(blocks.at(-1)))) {
      yield `${path}: this model does not support assistant message prefill`;
    }
  }
  const ids = turns.flatMap((turn) => callsIn(turn.blocks));
  if (new Set(ids).size < ids.length) yield "messages: `tool_use` ids must be unique";
}

function* cacheViolations(request: MessagesRequest): Generator<string> {
  const holders = [...promptOf(request).map((part) => part.block), request];
  const lifetimes = holders.flatMap((holder) =>
    "cache_control" in holder && holder.cache_control ? [holder.cache_control.ttl ?? "5m"] : [],
  );
  if (lifetimes.length > 4)
    yield `A maximum of 4 blocks with cache_control may be provided. Found ${lifetimes.length}.`;
  if (lifetimes.join().includes("5m,1h")) yield "cache_control: a ttl of 1h must not come after one of 5m";
}
