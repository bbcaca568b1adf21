import { parseFields } from "../../../schema/config/yaml-fields.ts";
import { EXPECTED } from "../../../schema/issues.ts";
import type { Issue } from "../../../schema/result.ts";
import { StartupError } from "../../ports/startup-error.ts";

export interface NamedText {
  /** The file or variable, as errors name it. */
  name: string;
  text: string;
}

export interface YamlFields {
  values: Record<string, unknown>;
  /** One line with the file, the line, the field and the cause. */
  describe(issue: Issue): string;
}

const YAML_HINTS = new Map([
  [EXPECTED.number, ", without quotes"],
  [EXPECTED.string, "; put it in quotes"],
  [EXPECTED.boolean, ", in those words and without quotes"],
  [EXPECTED.array, ", as in [one, two]"],
]);

/** Reads YAML or JSON that holds fields, such as `example`. Errors name the line, and never quote a value. */
export function readYaml({ name, text }: NamedText, example: string): YamlFields {
  const parsed = parseFields(text, example);
  if (parsed.fault) {
    const { line, message } = parsed.fault;
    throw new StartupError(line === null ? `${name} ${message}` : `${name}, line ${line}: ${message}`);
  }
  return {
    values: parsed.values,
    describe: ({ path, message }) =>
      `${name}, line ${parsed.lineOf(path)}: ${fieldName(path)}: ${message}${YAML_HINTS.get(message) ?? ""}`,
  };
}

/** A missing space, as in `{apiKey:abc}`, makes a value part of its field's name. */
function fieldName(path: string): string {
  return path.replace(/[^\w.-].*/s, "…");
}
