import { ownActionIds } from "../../schema/domain/own-actions/tool-name.ts";
import type { Specialist } from "../../schema/domain/policy.ts";

const MOST_NAMED = 12;

/** What a specialist handles. Its description may be older than the own actions that it has been given since. */
export function remitOf({ description, tools }: Specialist): string {
  const ids = ownActionIds(tools);
  if (ids.length === 0) return description;
  const named = ids.slice(0, MOST_NAMED).map((id) => id.replaceAll("_", " "));
  const rest = ids.length > MOST_NAMED ? ", and any other service of the shop's that no other specialist has" : "";
  return `${description} It also handles: ${named.join(", ")}${rest}.`;
}
