import type { Tool } from "./tool.ts";

/** Tools from beyond Handrail, such as an MCP server's. They must only read or propose: a write would bypass the ledger. */
export interface ToolProvider {
  /** What a policy may name. Known without asking anyone, so that a publish never waits on a server. */
  names: readonly string[];
  /** Those that can be offered now, by name. It answers within seconds and never rejects. */
  load(): Promise<Record<string, Tool>>;
}

export type OutsideTools = ReadonlyMap<string, Tool>;

export const NO_OUTSIDE_TOOLS: OutsideTools = new Map();

/** Asks only the providers that are needed, and skips a name that has gone. */
export async function loadOutsideTools(
  providers: readonly ToolProvider[],
  wanted: readonly string[],
): Promise<OutsideTools> {
  const isWanted = new Set(wanted);
  const needed = providers.filter(({ names }) => names.some((name) => isWanted.has(name)));
  const loaded = await Promise.all(needed.map((provider) => provider.load()));
  return new Map(loaded.flatMap((tools) => Object.entries(tools)).filter(([name]) => isWanted.has(name)));
}
