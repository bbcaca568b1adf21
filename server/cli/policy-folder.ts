import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { ownToolName } from "../../schema/domain/own-actions/tool-name.ts";
import { type Policy, policySchema, type Specialist } from "../../schema/domain/policy.ts";
import { PLAIN_ERRORS, toIssues } from "../../schema/issues.ts";
import type { Issue } from "../../schema/result.ts";
import { modelWarnings } from "../model/model-ids.ts";
import { StartupError } from "../ports/startup-error.ts";
import { policyWarnings } from "../rules/warnings/policy-warnings.ts";
import { unknownNames } from "../rules/warnings/unknown-names.ts";
import { readYaml, type YamlFields } from "../runtime/config/yaml-text.ts";
import { defaultPolicy } from "../shop/policy/default-policy.ts";
import { readTextFile } from "./text-file.ts";

const MAIN_FILES = ["policy.yaml", "policy.yml", "policy.json", "default.yaml"];
export const POLICY_FOLDER = "policy";
export const YAML_FILE = /\.(ya?ml|json)$/i;

export interface PolicyFiles {
  policy: Policy;
  /** Each with its file and line. */
  warnings: string[];
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** By name, without hidden files and editors' lock files. A missing folder has none. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => pattern.test(name) && !/^[.~]/.test(name)).map((name) => join(folder, name));
}

export function mainFileIn(folder: string): string | undefined {
  return MAIN_FILES.map((name) => join(folder, name)).find((file) => existsSync(file));
}

/** The folder that gives a new live store its first policy, if there is one. */
export function policyBeside(configFile: string | undefined, demo: boolean): string | null {
  const folder = configFile && !demo ? join(dirname(configFile), POLICY_FOLDER) : null;
  return folder && mainFileIn(folder) ? folder : null;
}

interface Known {
  /** For a document without specialists. */
  kept?: Specialist[];
  /** The ids of the shop's own actions. `any`: a server will judge them, or nothing is published. */
  declared?: string[] | "any";
}

/** Reads a folder or a single file, and refuses it whole for any fault. With no specialists of its own it gets `kept`. */
export function readPolicy(
  path: string,
  { kept = defaultPolicy(false).specialists, declared }: Known = {},
): PolicyFiles {
  const file = isFolder(path) ? mainFileIn(path) : path;
  if (!file) throw new StartupError(`There is no policy.yaml in ${path}. handrail policy export writes one.`);
  const main = readYaml(readTextFile(file, "policy"), '"timezone:" and "mode:"');
  const files = filesIn(join(path, "specialists"), YAML_FILE).map(readSpecialist);
  const specialists = gatherSpecialists(main, files);

  const describe = ({ path: field, message }: Issue): string => {
    const [, index, inner = "id"] = /^specialists\.(\d+)(?:\.(.+))?$/.exec(field) ?? [];
    const own = files.find(({ values }) => Array.isArray(specialists) && values === specialists[Number(index)]);
    return own ? own.describe({ path: inner, message }) : main.describe({ path: field, message });
  };
  const parsed = policySchema.safeParse({ ...main.values, specialists: specialists ?? kept }, PLAIN_ERRORS);
  if (!parsed.success) throw new StartupError(toIssues(parsed.error).map(describe).join("\n"));
  // Only a running server knows its outside tools, so a name in their form, group__tool, is left for it to judge.
  const named = parsed.data.specialists.flatMap(({ tools }) => tools).filter((name) => name.includes("__"));
  const { actions, maxPerCustomer } = parsed.data;
  const own = declared === "any" ? Object.keys({ ...actions, ...maxPerCustomer }) : (declared ?? []);
  const unknown = unknownNames(parsed.data, [...named, ...own.map(ownToolName)], { specialists: kept });
  if (unknown.length > 0) throw new StartupError(unknown.map(describe).join("\n"));
  return {
    policy: parsed.data,
    warnings: [...policyWarnings(parsed.data), ...modelWarnings(parsed.data)].map(describe),
  };
}

function readSpecialist(file: string): YamlFields {
  const fields = readYaml(readTextFile(file, "specialist"), '"description:" and "prompt:"');
  return { ...fields, values: { id: parse(file).name, ...fields.values } };
}

/** The main file's list holds whole specialists, or the ids of those in files. Files that it leaves out come last. */
function gatherSpecialists(main: YamlFields, files: YamlFields[]): unknown {
  const listed = main.values.specialists ?? (files.length > 0 ? [] : undefined);
  if (!Array.isArray(listed)) return listed;
  const twin = files.find((file) => files.find(({ values }) => values.id === file.values.id) !== file);
  if (twin) throw new StartupError(twin.describe({ path: "id", message: "Another file has the same id" }));
  const all = files.map(({ values }) => values);
  const ordered = listed.map((entry: unknown, index) => {
    if (typeof entry !== "string") return entry;
    const found = all.find(({ id }) => id === entry);
    if (found) return found;
    const message = `There is no specialists/${entry}.yaml. Give the policy's whole folder, or take this line out`;
    throw new StartupError(main.describe({ path: `specialists.${index}`, message }));
  });
  return [...ordered, ...all.filter((values) => !ordered.includes(values))];
}
