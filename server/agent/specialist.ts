import { createHash } from "node:crypto";
import type { MessageParam, TextBlockParam, Tool } from "@anthropic-ai/sdk/resources/messages";
import type { Policy, Specialist } from "../../schema/domain/policy.ts";
import type { ModelRequest } from "../model/model.ts";
import type { ArticleTitles } from "../ports/shop-api.ts";
import type { ToolCall } from "../ports/tool.ts";
import type { OutsideTools } from "../tools/outside.ts";
import { titlesSection } from "./knowledge-prompt.ts";
import { escapeTags } from "./markup.ts";
import { systemPrompt } from "./system-prompt.ts";
import { CACHED, toolList } from "./tool-list.ts";

/** The part of a specialist's requests that never changes within a thread. */
export interface Prefix {
  system: string;
  /** What is said of the help articles, or nothing. */
  articles: string;
  tools: Tool[];
  fingerprint: string;
}

const prefixes = new WeakMap<Specialist, Prefix & { edition: string | undefined }>();

export function prefixOf(
  specialist: Specialist,
  policy: Policy,
  outside: OutsideTools,
  titles?: ArticleTitles,
): Prefix {
  // Outside tools can change under one policy, so a prefix that holds any is not kept.
  let prefix = outside.size === 0 ? prefixes.get(specialist) : undefined;
  if (!prefix || prefix.edition !== titles?.edition) {
    const system = systemPrompt(specialist, policy);
    // The titles point to `read_article`, which is of no use where that is a tool of the shop's own.
    const readsArticles = specialist.tools.includes("search_knowledge") && !outside.has("read_article");
    const articles = titles && readsArticles ? titlesSection(titles) : "";
    const tools = escapeTags(toolList(specialist, policy, outside));
    const fingerprint = createHash("sha256")
      .update(JSON.stringify([system, articles, tools]))
      .digest("base64url");
    prefix = { system, articles, tools, fingerprint, edition: titles?.edition };
    if (outside.size === 0) prefixes.set(specialist, prefix);
  }
  return prefix;
}

/** Thinking counts against the limit, so even a short reply needs room. */
const MAX_TOKENS = 4000;
const MAX_TOKENS_AFTER_TRUNCATION = 16_000;

export function specialistRequest(
  specialist: Specialist,
  { system, articles, tools }: Prefix,
  call: { model: string; messages: MessageParam[]; wasTruncated: boolean },
): ModelRequest {
  return {
    model: call.model,
    max_tokens: call.wasTruncated ? MAX_TOKENS_AFTER_TRUNCATION : MAX_TOKENS,
    output_config: { effort: specialist.effort },
    ...(tools.length > 0 && { tools }),
    // Of the four cache marks, the tools may hold two. One ends what all chats share, and one ends this thread.
    system: markingLast([system, articles].filter(Boolean).map(textBlock)),
    messages: call.messages.map((message, at) => (at === call.messages.length - 1 ? markingEnd(message) : message)),
  };
}

function textBlock(text: string): TextBlockParam {
  return { type: "text", text };
}

function markingLast<Block extends object>(blocks: Block[]): Block[] {
  return blocks.map((block, at) => (at === blocks.length - 1 ? { ...block, ...CACHED } : block));
}

/** A request's own `cache_control` would do the same, but not every cloud takes it. */
function markingEnd(message: MessageParam): MessageParam {
  if (message.role !== "user") return message;
  const { role, content } = message;
  return { role, content: markingLast(typeof content === "string" ? [textBlock(content)] : content) };
}

/** The calls that still need their results: those of a thread's last message, if the model wrote it. */
export function openCalls(messages: MessageParam[]): ToolCall[] {
  const last = messages.at(-1);
  if (last?.role !== "assistant" || typeof last.content === "string") return [];
  return last.content.filter((block) => block.type === "tool_use");
}
