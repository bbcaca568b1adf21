import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, stringify } from "yaml";

export interface LineIssue {
  line: number;
  message: string;
}

export interface ReadYaml {
  value: unknown;
  errors: LineIssue[];
  /** The line of a dotted path, or of its nearest parent when the text lacks it. */
  lineOf: (path: string) => number;
}

export function writeYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
}

export function readYaml(text: string): ReadYaml {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);

  function lineOf(path: string): number {
    let node: unknown = document.contents;
    let offset = 0;
    for (const key of path.split(".")) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key) : null;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return lineAt(offset);
  }

  const refuse = (message: string): ReadYaml => ({ value: null, errors: [{ line: 1, message }], lineOf });
  const errors = document.errors.map(({ pos, message }) => ({ line: lineAt(pos[0]), message }));
  if (errors.length > 0) return { value: null, errors, lineOf };
  if (!isMap(document.contents)) return refuse("Must be a list of settings, such as “mode: automatic”");
  try {
    // The round trip refuses an alias that holds itself.
    return { value: JSON.parse(JSON.stringify(document.toJS())), errors, lineOf };
  } catch {
    return refuse("An alias (a value that starts with *) cannot be resolved. Put such a value in quotes");
  }
}
