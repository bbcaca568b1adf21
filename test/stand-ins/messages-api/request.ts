import { createHash } from "node:crypto";
import type Anthropic from "@anthropic-ai/sdk";

export type MessagesRequest = Omit<Anthropic.MessageCreateParams, "tools"> & { tools?: Anthropic.Tool[] };
export type Block = Anthropic.ContentBlockParam;
type Content = string | Block[] | undefined;

export function blocksOf(content: Content): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

/** The text blocks of a message's content or of `system`, joined by newlines. */
export function textOf(content: Content): string {
  return blocksOf(content)
    .flatMap((block) => (block.type === "text" ? [block.text] : []))
    .join("\n");
}

function asksFor(request: MessagesRequest, property: string): boolean {
  const properties = request.output_config?.format?.schema.properties;
  return typeof properties === "object" && properties !== null && property in properties;
}

export function isRouterRequest(request: MessagesRequest): boolean {
  return asksFor(request, "concerns");
}

export function isSecondLookRequest(request: MessagesRequest): boolean {
  return asksFor(request, "findings");
}

/** JSON with sorted keys and no cache markers: neither signatures nor the cache depend on those. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    const entries = Object.entries(part).filter(([key]) => key !== "cache_control");
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function digest(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 24);
}

export interface PromptPart {
  role: string;
  block: Block | Anthropic.Tool;
  path: string;
}

/** The prompt as the model reads it. Message boundaries are gone, since the API joins messages of one role. */
export function promptOf(request: MessagesRequest): PromptPart[] {
  return [
    ...(request.tools ?? []).map((block, index) => ({ role: "tools", block, path: `tools.${index}` })),
    ...blocksOf(request.system).map((block, index) => ({ role: "system", block, path: `system.${index}` })),
    ...request.messages.flatMap(({ role, content }, at) =>
      blocksOf(content).map((block, index) => ({ role, block, path: `messages.${at}.content.${index}` })),
    ),
  ];
}
