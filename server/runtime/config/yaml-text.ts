import { type Document, type ErrorCode, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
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

/** A word processor's quotes, which YAML would keep as part of the value. */
export const CURLY_QUOTED = /^[“”„‘’‚«](?:.*[“”‘’»]|[^“”‘’»]*)$/s;
/** `1.000` is one or a thousand. Read as a number, it would lose the digits that show the doubt. */
const MAYBE_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

const NO_VALUE = "This field has no value; give it one, or take the line out";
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
  MULTIPLE_DOCS: "A second document starts here; the file must hold one",
  TAB_AS_INDENT: "Indent with spaces, not tabs",
  TAG_RESOLVE_FAILED: NEEDS_QUOTES,
};
// biome-ignore lint/suspicious/noTemplateCurlyInString: the configuration's own notation
const GENERAL_HINT = "This is not valid YAML or JSON. Inside brackets or braces, ${NAME} needs quotes";

const PLAINER = new Map([
  ["Invalid input: expected number, received string", "Must be a number in plain digits, without quotes"],
  ["Invalid input: expected string, received number", "Must be text; put it in quotes"],
  ["Invalid input: expected boolean, received string", "Must be true or false, without quotes"],
  ["Invalid input: expected array, received string", "Must be a list, as in [one, two]"],
]);

/** Reads YAML or JSON that holds fields, such as `example`. Errors name the line, and never quote a value. */
export function readYaml({ name, text }: NamedText, example: string): YamlFields {
  const lineCounter = new LineCounter();
  const source = text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
  const document = parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const at = (offset: number): string => `${name}, line ${lineCounter.linePos(offset).line}`;
  const refuse = (offset: number | undefined, cause: string): never => {
    throw new StartupError(`${at(offset ?? 0)}: ${cause}`);
  };

  visit(document, {
    Scalar(key, scalar): void {
      const { type, source: typed = "", range } = scalar;
      if (type !== "PLAIN" || !range) return;
      const cause = typingFault(typed, key, source.slice(range[1], range[1] + 12));
      if (cause) refuse(range[0], cause);
      if (MAYBE_THOUSANDS.test(typed)) scalar.value = typed;
    },
  });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) refuse(fault.pos[0], SYNTAX_HINTS[fault.code] ?? GENERAL_HINT);
  visit(document, {
    // YAML reads a blank as null, which would silently lift a window or a limit.
    Scalar(key, { type, source: typed, range }): void {
      if (key === "value" && type === "PLAIN" && typed === "") refuse(range?.[0], NO_VALUE);
    },
    Alias(_key, alias, ancestors): void {
      const target = alias.resolve(document);
      if (!target || ancestors.includes(target)) refuse(alias.range?.[0], NEEDS_QUOTES);
    },
  });
  if (!isMap(document.contents))
    throw new StartupError(`${name} must hold fields in YAML or JSON, such as ${example}.`);
  return {
    values: document.toJS(),
    describe: ({ path, message }) =>
      `${at(locate(document, path))}: ${fieldName(path)}: ${PLAINER.get(message) ?? message}`,
  };
}

/** Unquoted text that YAML accepts, and reads as something that its writer did not mean. */
function typingFault(typed: string, key: string | number | null, after: string): string | null {
  if (typed.startsWith("```")) return "Take out the ``` lines around the text";
  if (key === "key" && typed.startsWith("//")) return "A comment starts with #, not //";
  if (CURLY_QUOTED.test(typed)) return 'These quotes are curly; use straight ones (")';
  if (key === "key" && /[\u00a0\u3000]/.test(typed))
    return "This line holds a no-break or wide space; use ordinary spaces";
  if (key === "value" && /^\d+$/.test(typed) && /^,\d/.test(after)) {
    return "A comma splits this number in two; write it like 1000 or 1000.50";
  }
  if (typed === "" && /^\s*#[\da-f]{6}\b/i.test(after)) return "A # starts a comment; put the colour in quotes";
  return null;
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
