import { existsSync } from "node:fs";
import type { Variables } from "../runtime/config/parse-config.ts";
import type { NamedText } from "../runtime/config/yaml-text.ts";
import { readTextFile } from "./text-file.ts";

export const DEFAULT_FILE = "handrail.yaml";

/** A named file comes first, then HANDRAIL_CONFIG, then the default file. Null when no file applies. */
export function readConfigFile(named: string | undefined, variables: Variables): NamedText | null {
  if (named === undefined && (variables.HANDRAIL_CONFIG?.trim() || !existsSync(DEFAULT_FILE))) return null;
  return readTextFile(named ?? DEFAULT_FILE, "configuration");
}
