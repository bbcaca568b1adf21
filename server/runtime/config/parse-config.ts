import { type Document, type ErrorCode, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { type Config, configSchema } from "../../../schema/config.ts";
import { PLAIN_ERRORS, toIssues } from "../../../schema/issues.ts";
import type { Issue } from "../../../schema/result.ts";
import { StartupError } from "../../ports/startup-error.ts";

export type Variables = Record<string, string | undefined>;

export interface ConfigText {
  /** The file or variable, as errors name it. */
  name: string;
  text: string;
}

const NEEDS_QUOTES = "This value starts with a character that YAML reserves; put it in quotes";

/** The parser's own messages can quote the text, and so a secret. */
const SYNTAX_HINTS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "A backslash inside double quotes starts an escape; use single quotes",
  BAD_INDENT: "The indentation is wrong, or a bracket above is not closed",
  BAD_SCALAR_START: NEEDS_QUOTES,
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation, and quote a value that holds a colon and a space",
  DUPLICATE_KEY: "This field is given twice",
  MISSING_CHAR: "A quote, bracket, comma, colon or dash is missing",
  MULTILINE_IMPLICIT_KEY: "A field needs a colon and a space after its name",
  MULTIPLE_DOCS: "A second document starts here; the configuration must be one",
  TAB_AS_INDENT: "Indent with spaces, not tabs",
  TAG_RESOLVE_FAILED: NEEDS_QUOTES,
};
// biome-ignore lint/suspicious/noTemplateCurlyInString: the configuration's own notation
const GENERAL_HINT = "This is not valid YAML or JSON. Inside brackets or braces, ${NAME} needs quotes";

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

const wholeSchema = configSchema.superRefine(({ demo, sources, mail }, context) => {
  if (!demo || (sources.length === 0 && !mail)) return;
  const message = "The demo brings its own orders and mail, so it cannot stand beside sources or mail";
  context.addIssue({ code: "custom", path: ["demo"], message });
});

/** Reads YAML or JSON. Errors name the line and the field, and never quote a value. */
export function parseConfig({ name, text }: ConfigText, variables: Variables): Config {
  const lineCounter = new LineCounter();
  const source = text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
  const document = parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const at = (offset: number): string => `${name}, line ${lineCounter.linePos(offset).line}`;
  const refuse = (issues: Issue[]): StartupError => {
    const lines = issues.map(({ path, message }) => `${at(locate(document, path))}: ${fieldName(path)}: ${message}`);
    return new StartupError(lines.join("\n"));
  };

  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new StartupError(`${at(fault.pos[0])}: ${SYNTAX_HINTS[fault.code] ?? GENERAL_HINT}`);
  visit(document, {
    Alias(_key, alias, ancestors): void {
      const target = alias.resolve(document);
      if (!target || ancestors.includes(target))
        throw new StartupError(`${at(alias.range?.[0] ?? 0)}: ${NEEDS_QUOTES}`);
    },
  });
  if (!isMap(document.contents)) {
    throw new StartupError(`${name} must hold fields in YAML or JSON, such as "sources:" or "demo: true".`);
  }

  const unset: Issue[] = [];
  const values = substitute(document.toJS(), [], variables, unset);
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

/** The offset of the field, or of the nearest one around it when it is missing. */
function locate(document: Document, path: string): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path.split(".")) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

/** A missing space, as in `{apiKey:abc}`, makes a value part of its field's name. */
function fieldName(path: string): string {
  return path.replace(/[^\w.-].*/s, "…");
}
