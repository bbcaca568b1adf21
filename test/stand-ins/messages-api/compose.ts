import { randomUUID } from "node:crypto";
import type Anthropic from "@anthropic-ai/sdk";
import type { Reply } from "./replies.ts";
import type { MessagesRequest } from "./request.ts";
import { sign } from "./signatures.ts";
import { countInput, THINKING_TOKENS, tokensIn } from "./usage.ts";

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "").slice(0, 24)}`;
}

export function composeMessage(request: MessagesRequest, reply: Reply, cachedPrefixes: Set<string>): Anthropic.Message {
  const thinks = request.thinking?.type !== "disabled";
  const thinking: Anthropic.ContentBlock[] = thinks
    ? [{ type: "thinking", thinking: "", signature: sign(request) }]
    : [];
  // The Sonnet models can return text before a tool call as thinking, which is empty. Here they always do.
  const lastCall = reply.blocks.findLastIndex(({ type }) => type === "tool_use");
  const hidesText = thinks && request.model.includes("sonnet") && reply.stopReason === undefined && !reply.keepsText;
  const returned = reply.blocks.filter(({ type }, position) => !hidesText || type !== "text" || position > lastCall);
  const blocks = returned.map(
    (block): Anthropic.ContentBlock =>
      block.type === "text"
        ? { ...block, citations: null }
        : { ...block, id: newId("toolu"), caller: { type: "direct" } },
  );
  const naturalStop = blocks.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn";
  const thinkingTokens = thinks ? THINKING_TOKENS : 0;
  return {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model: request.model,
    content: [...thinking, ...blocks],
    stop_reason: (reply.stopReason === undefined ? naturalStop : reply.stopReason) as Anthropic.StopReason | null,
    stop_details: reply.stopDetails ?? null,
    stop_sequence: null,
    container: null,
    diagnostics: null,
    usage: {
      ...countInput(request, cachedPrefixes),
      output_tokens: tokensIn(reply.blocks) + thinkingTokens,
      output_tokens_details: { thinking_tokens: thinkingTokens },
      cache_creation: null,
      server_tool_use: null,
      service_tier: "standard",
      inference_geo: null,
      speed: null,
      ...reply.usage,
    },
  };
}
