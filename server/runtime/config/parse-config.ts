import { type Config, configSchema } from "../../../schema/config/config.ts";
import { requireConsoleApart } from "../../../schema/config/console-address.ts";
import { requireActionServers } from "../../../schema/config/own-actions.ts";
import { PLAIN_ERRORS, toIssues } from "../../../schema/issues.ts";
import type { Issue } from "../../../schema/result.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { type NamedText, readYaml } from "./yaml-text.ts";

export type Variables = Record<string, string | undefined>;

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

const wholeSchema = configSchema
  .superRefine(requireConsoleApart)
  .superRefine(requireActionServers)
  .superRefine(({ demo, sources, mail, actions }, context) => {
    if (!demo || (sources.length + actions.length === 0 && !mail)) return;
    const message = "The demo brings its own orders and mail, so it cannot stand beside sources, mail or actions";
    context.addIssue({ code: "custom", path: ["demo"], message });
  });

/** Reads YAML or JSON. Errors name the line and the field, and never quote a value. */
export function parseConfig(file: NamedText, variables: Variables): Config {
  const fields = readYaml(file, '"sources:" or "demo: true"');
  const refuse = (issues: Issue[]): StartupError => new StartupError(issues.map(fields.describe).join("\n"));
  const unset: Issue[] = [];
  const values = substitute(fields.values, [], variables, unset);
  if (unset.length > 0) throw refuse(unset);
  const parsed = wholeSchema.safeParse(values, PLAIN_ERRORS);
  if (!parsed.success) throw refuse(toIssues(parsed.error));
  return parsed.data;
}

/** Runs after parsing, so that no variable's content can change the document's shape. */
function substitute(value: unknown, path: string[], variables: Variables, unset: Issue[]): unknown {
  if (typeof value === "string") {
    return value.replaceAll(REFERENCE, (reference, escaped: string, name: string) => {
      if (escaped) return reference.slice(1);
      const content = Object.hasOwn(variables, name) ? variables[name]?.trim() : undefined;
      if (!content) unset.push({ path: path.join("."), message: `The environment variable ${name} is not set` });
      return content ?? "";
    });
  }
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(
    ([key, inner]) => [key, substitute(inner, [...path, key], variables, unset)] as const,
  );
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}
