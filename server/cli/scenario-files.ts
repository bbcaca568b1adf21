import { type Scenario, scenarioSchema } from "../../schema/config/scenario.ts";
import { PLAIN_ERRORS, toIssues } from "../../schema/issues.ts";
import { StartupError } from "../ports/startup-error.ts";
import { type NamedText, readYaml } from "../runtime/config/yaml-text.ts";
import { filesIn, isFolder, YAML_FILE } from "./policy-folder.ts";
import { readTextFile } from "./text-file.ts";

const shipped = import.meta.glob<string>("../../policies/scenarios/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** From a folder or one file. With no path, those that Handrail ships. */
export function readScenarios(path?: string): Scenario[] {
  if (path === undefined) return Object.entries(shipped).map(([name, text]) => parseScenario({ name, text }));
  const files = isFolder(path) ? filesIn(path, YAML_FILE) : [path];
  if (files.length === 0) {
    throw new StartupError(`${path} has no scenario in a .yaml file, nor tau2-bench's db.json and tasks.json.`);
  }
  return files.map((file) => parseScenario(readTextFile(file, "scenario")));
}

export function parseScenario(file: NamedText): Scenario {
  const fields = readYaml(file, '"name:", "customer:" and "expect:"');
  const parsed = scenarioSchema.safeParse(fields.values, PLAIN_ERRORS);
  if (!parsed.success) throw new StartupError(toIssues(parsed.error).map(fields.describe).join("\n"));
  return parsed.data;
}
