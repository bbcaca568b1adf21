import { ownActionIds } from "../../../schema/domain/own-actions/tool-name.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { policySchema } from "../../../schema/domain/policy.ts";
import { toolNameSchema } from "../../../schema/domain/tool-names.ts";
import type { Issue } from "../../../schema/result.ts";

const MOST_NAMED = 60;

function oneOf(names: string[]): string {
  return `Must be one of: ${names.slice(0, MOST_NAMED).join(", ")}${names.length > MOST_NAMED ? ", …" : ""}`;
}

function unknownTools({ specialists }: Policy, outside: readonly string[], live: Pick<Policy, "specialists">): Issue[] {
  const offered = [...toolNameSchema.options, ...outside];
  const known = new Set([...offered, ...live.specialists.flatMap(({ tools }) => tools)]);
  return specialists.flatMap(({ tools }, index) =>
    tools.flatMap((name, position) => {
      if (known.has(name)) return [];
      const message = `There is no tool "${name}". ${oneOf(offered)}`;
      return [{ path: `specialists.${index}.tools.${position}`, message }];
    }),
  );
}

type Settings = Pick<Policy, "actions" | "maxPerCustomer">;

/** A misspelt action would otherwise leave the real one at its default. */
function unknownActions(policy: Settings, outside: readonly string[], live: Partial<Settings>): Issue[] {
  const own = ownActionIds(outside);
  const offered = { actions: [...Object.keys(policySchema.shape.actions.unwrap().shape), ...own], maxPerCustomer: own };
  return (["actions", "maxPerCustomer"] as const).flatMap((field) =>
    Object.keys(policy[field])
      .filter((id) => !offered[field].includes(id) && !Object.hasOwn(live[field] ?? {}, id))
      .map((id) => ({ path: `${field}.${id}`, message: "Is not a known field, nor one of your own actions" })),
  );
}

/** Names that are neither built in nor configured. One that the `live` policy holds passes, so its loss blocks no edit. */
export function unknownNames(
  policy: Policy,
  outside: readonly string[],
  live: Pick<Policy, "specialists"> & Partial<Settings>,
): Issue[] {
  return [...unknownTools(policy, outside, live), ...unknownActions(policy, outside, live)];
}
