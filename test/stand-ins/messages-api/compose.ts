import { randomUUID } from "node:crypto";
import type Anthropic from "@anthropic-ai/sdk";
import type { Reply } from "./replies.ts";
import { canonical, digest, type MessagesRequest, promptOf } from "./request.ts";
import { sign } from "./signatures.ts";

const THINKING_TOKENS = 40;
const MINIMUM_CACHED_TOKENS = 512;

/** An estimate at four characters a token: right in size, and no measure of a real bill. */
function tokensIn(value: unknown): number {
  return Math.ceil(canonical(value).length / 4);
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "").slice(0, 24)}`;
}

export function composeMessage(request: MessagesRequest, reply: Reply, cachedPrefixes: Set<string>): Anthropic.Message {
  const thinks = request.thinking?.type !== "disabled";
  const thinking: Anthropic.ContentBlock[] = thinks
    ? [{ type: "thinking", thinking: "", signature: sign(request) }]
    : [];
  const blocks = reply.blocks.map(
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

/** Reads the longest prefix that an earlier breakpoint stored, and writes up to this request's last breakpoint. */
function countInput(request: MessagesRequest, cachedPrefixes: Set<string>) {
  const prompt = promptOf(request);
  let prefix: string = request.model;
  let [total, longestHit, read, cached] = [0, 0, 0, 0];
  for (const [index, { role, block }] of prompt.entries()) {
    prefix = digest(prefix, role, canonical(block));
    total += tokensIn(block);
    if (cachedPrefixes.has(prefix)) longestHit = total;
    const isBreakpoint =
      ("cache_control" in block && block.cache_control) || (request.cache_control && index === prompt.length - 1);
    if (!isBreakpoint || total < MINIMUM_CACHED_TOKENS) continue;
    cachedPrefixes.add(prefix);
    [read, cached] = [longestHit, total];
  }
  return { input_tokens: total - cached, cache_read_input_tokens: read, cache_creation_input_tokens: cached - read };
}
