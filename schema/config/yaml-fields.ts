// The one reader and writer of policies, configuration and scenarios. The console runs it too, so it has no zod.
import {
  Document,
  type ErrorCode,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import { MAYBE_THOUSANDS } from "../domain/currency.ts";
import { checkAliases } from "./yaml-aliases.ts";
import { tooDeepAt } from "./yaml-depth.ts";

export interface YamlFault {
  /** Null when it concerns the whole text. */
  line: number | null;
  message: string;
}

export type ParsedFields =
  | { fault: YamlFault }
  | {
      fault: null;
      /** Plain data, which JSON can carry unchanged. */
      values: Record<string, unknown>;
      /** The line of a dotted path, or of the nearest field around it when the text lacks it. */
      lineOf(path: string): number;
    };

/** A word processor's quotes, which YAML would keep as part of the value. */
const CURLY_QUOTED = /^[“”„‘’‚«](?:.*[“”‘’»]|[^“”‘’»]*)$/s;

/** Their entries are kept as typed: YAML reads 00123 as 123 and 12E3 as 12000, which are other goods. */
const CODE_LISTS = ["products", "skus"];

/** An own action's, whose sentence may well hold "#{order_id}" or begin with "{months}". */
const SENTENCE = "confirm";

const NO_VALUE = "This field has no value; give it one, or take the line out";
const NOT_FINITE = "This is no number; write one in digits, or null for none";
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

/** Reads YAML or JSON that holds fields, such as `example`. A fault never quotes a value. */
export function parseFields(text: string, example: string): ParsedFields {
  const lineCounter = new LineCounter();
  const source = text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
  const tooDeep = tooDeepAt(source);
  if (tooDeep !== null) {
    return { fault: { line: source.slice(0, tooDeep).split("\n").length, message: "This is nested too deeply" } };
  }
  const document = parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const faults: YamlFault[] = [];
  const refuse = (offset: number | undefined, message: string): void => {
    faults.push({ line: lineAt(offset ?? 0), message });
  };

  visit(document, {
    Map(_key, map): void {
      if (map.flow) joinAtCommas(map, source);
    },
    Pair(_key, { key, value }): void {
      if (isScalar(key) && key.value === SENTENCE && isNode(value) && value.range) {
        const isCut =
          isScalar(value) && value.type === "PLAIN" && /^ +#\S/.test(source.slice(value.range[1], value.range[2]));
        if (isCut) refuse(value.range[0], "A # starts a comment; put the sentence in quotes");
        if (isMap(value) && value.flow) refuse(value.range[0], NEEDS_QUOTES);
      }
      if (!isScalar(key) || !CODE_LISTS.includes(String(key.value)) || !isSeq(value)) return;
      for (const item of value.items) if (isScalar(item) && typeof item.value === "number") item.value = item.source;
    },
    Scalar(key, scalar): void {
      const { type, source: typed = "", range } = scalar;
      if (type !== "PLAIN" || !range) return;
      const cause = typingFault(typed, key, source.slice(range[1], range[1] + 12));
      if (cause) refuse(range[0], cause);
      if (MAYBE_THOUSANDS.test(typed)) scalar.value = typed;
    },
  });
  for (const { pos, code } of [...document.errors, ...document.warnings])
    refuse(pos[0], SYNTAX_HINTS[code] ?? GENERAL_HINT);
  // YAML reads a blank as null, and JSON writes infinity as null. Either would silently lift a window or a limit.
  visit(document, {
    Pair(_key, { key, value }): void {
      if (value === null) refuse(isNode(key) ? key.range?.[0] : 0, NO_VALUE);
    },
    Scalar(key, { type, source: typed, value, range }): void {
      if (key === "value" && type === "PLAIN" && typed === "") refuse(range?.[0], NO_VALUE);
      if (typeof value === "number" && !Number.isFinite(value)) refuse(range?.[0], NOT_FINITE);
    },
  });
  checkAliases(document, refuse);
  const [fault] = faults;
  if (fault) return { fault };
  if (!isMap(document.contents)) {
    return { fault: { line: null, message: `must hold fields in YAML or JSON, such as ${example}.` } };
  }
  // The library counts the uses of an anchor, however small it is. `checkAliases` has bounded what they stand for.
  const values = document.toJS({ maxAliasCount: -1 });
  return { fault: null, values, lineOf: (path) => lineAt(locate(document, path)) };
}

/** Text that `parseFields` reads back as the same values. */
export function toYaml(fields: object): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, scalar): void {
      if (typeof scalar.value === "string" && CURLY_QUOTED.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
      if (typeof scalar.value === "number" && MAYBE_THOUSANDS.test(String(scalar.value))) scalar.minFractionDigits = 4;
    },
    Seq(_key, list): void {
      list.flow =
        list.items.length <= 7 && list.items.every((item) => isScalar(item) && /^[a-z][\w-]*$/i.test(`${item}`));
    },
  });
  // Unfolded lines keep a diff to the line that changed.
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Inside braces a comma ends a value, so `{ EUR: 49,90 }` is 49 and an empty field named 90. Nobody means that. */
function joinAtCommas(map: YAMLMap, source: string): void {
  const kept: YAMLMap["items"] = [];
  for (const pair of map.items) {
    const last = kept.at(-1)?.value;
    const rest = pair.value === null && isScalar(pair.key) ? pair.key.range : null;
    if (rest && isScalar(last) && last.range && /^\d,\d$/.test(source.slice(last.range[1] - 1, rest[0] + 1))) {
      last.range[1] = rest[1];
      last.source = source.slice(last.range[0], rest[1]);
      last.value = last.source;
    } else kept.push(pair);
  }
  map.items = kept;
}

/** Unquoted text that YAML accepts, and reads as something that its writer did not mean. */
function typingFault(typed: string, key: string | number | null, after: string): string | null {
  if (typed.startsWith("```")) return "Take out the ``` lines around the text";
  if (key === "key" && typed.startsWith("//")) return "A comment starts with #, not //";
  if (CURLY_QUOTED.test(typed)) return 'These quotes are curly; use straight ones (")';
  if (key === "key" && /[\u00a0\u3000]/.test(typed))
    return "This line holds a no-break or wide space; use ordinary spaces";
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
