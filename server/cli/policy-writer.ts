import { rmSync } from "node:fs";
import { join } from "node:path";
import { Document, isScalar, visit } from "yaml";
import type { Policy } from "../../schema/policy.ts";
import { CURLY_QUOTED } from "../runtime/config/yaml-text.ts";
import { filesIn, isFolder, mainFileIn, YAML_FILE } from "./policy-folder.ts";
import { writeTextFile } from "./text-file.ts";

export function isSingleFile(path: string): boolean {
  return YAML_FILE.test(path) && !isFolder(path);
}

/** Afterwards `readPolicy(path)` gives exactly this policy, so the files of other specialists are removed. */
export function writePolicy(path: string, policy: Policy): void {
  if (isSingleFile(path)) {
    writeFields(path, policy);
    return;
  }
  const folder = join(path, "specialists");
  const wanted = new Map(policy.specialists.map((specialist) => [join(folder, `${specialist.id}.yaml`), specialist]));
  for (const file of filesIn(folder, YAML_FILE)) if (!wanted.has(file)) rmSync(file);
  for (const [file, specialist] of wanted) writeFields(file, specialist);
  const specialists = policy.specialists.map(({ id }) => id);
  writeFields(mainFileIn(path) ?? join(path, "policy.yaml"), { ...policy, specialists });
}

function writeFields(file: string, fields: object): void {
  writeTextFile(file, /\.json$/i.test(file) ? `${JSON.stringify(fields, null, 2)}\n` : toYaml(fields));
}

function toYaml(fields: object): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, scalar): void {
      if (typeof scalar.value === "string" && CURLY_QUOTED.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
    Seq(_key, list): void {
      list.flow =
        list.items.length <= 7 && list.items.every((item) => isScalar(item) && /^[a-z][\w-]*$/i.test(`${item}`));
    },
  });
  // Unfolded lines keep a diff to the line that changed.
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
