// The console imports this file too, so it must not import code that needs zod.

export const OWN_TOOL_PREFIX = "action__";

export function ownToolName(actionId: string): `${typeof OWN_TOOL_PREFIX}${string}` {
  return `${OWN_TOOL_PREFIX}${actionId}`;
}

/** The ids of the own actions among these tools. */
export function ownActionIds(tools: readonly string[]): string[] {
  return tools.filter((name) => name.startsWith(OWN_TOOL_PREFIX)).map((name) => name.slice(OWN_TOOL_PREFIX.length));
}
