import type { Json } from "../json.ts";

export interface HookVerdict {
  hook: string;
  decision: "allow" | "deny" | "rewrote" | "unchanged" | "threw";
  reason?: string;
}

export interface ToolTrace {
  type: "tool";
  /** A specialist's id, or `guided`. */
  agent: string;
  tool: string;
  input: Json;
  hooks: HookVerdict[];
  /** The tool's result before the PostToolUse hooks; null when the tool did not run. */
  raw: Json;
  output: Json;
  isError: boolean;
  /** Code made this read for the specialist's brief. */
  ahead?: true;
  ms: number;
}

export interface Usage {
  inputTokens: number;
  cacheWriteTokens: number;
  cacheReadTokens: number;
  outputTokens: number;
}

/** What one agent spent on one model. */
export interface AgentUsage extends Usage {
  agent: string;
  model: string;
  calls: number;
  microdollars: number;
}

/** For staff only. */
export type TraceEntry =
  | ToolTrace
  | { type: "model"; agent: string; model: string; outcome: string; usage: Usage; microdollars: number; ms: number }
  | { type: "route"; concerns: { specialist: string; summary: string }[] }
  /** Code applied an escalation rule or a budget. */
  | { type: "policy"; text: string }
  | { type: "transfer"; from: string; to: string; brief: string };

export type StoredTrace = TraceEntry & {
  at: string;
  /** The last event before it, which places it in the transcript. */
  afterSeq: number;
};
