type JsonFault = { type: "too_deep" } | { type: "syntax"; offset: number; reason: string };

type Expected = "a value" | "a quoted key" | "a colon" | "a comma or a closing bracket" | "the end";

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them inside a string
const STRING_PART = /[^"\\\u0000-\u001f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}/y;

/**
 * The first fault in a JSON text, or null. `JSON.parse` gives no position for many faults, quotes the input
 * in its messages, and has no depth limit.
 */
export function findJsonFault(text: string, maxDepth: number): JsonFault | null {
  const closers: string[] = [];
  let offset = 0;
  let expected: Expected = "a value";
  let mayClose = false;

  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = offset;
    const found = pattern.test(text);
    if (found) offset = pattern.lastIndex;
    return found;
  };
  const afterValue = (): Expected => (closers.length > 0 ? "a comma or a closing bracket" : "the end");
  const nextMember = (): Expected => (closers.at(-1) === "}" ? "a quoted key" : "a value");

  for (;;) {
    take(SPACE);
    const char = text[offset];
    if (char === undefined && expected === "the end") return null;
    if (mayClose && char !== undefined && char === closers.at(-1)) {
      closers.pop();
      offset++;
      expected = afterValue();
    } else if (char === '"' && (expected === "a value" || expected === "a quoted key")) {
      offset++;
      while (take(STRING_PART));
      if (text[offset] !== '"') return { type: "syntax", offset, reason: "a string is not closed or needs an escape" };
      offset++;
      expected = expected === "a value" ? afterValue() : "a colon";
    } else if ((char === "{" || char === "[") && expected === "a value") {
      if (closers.push(char === "{" ? "}" : "]") > maxDepth) return { type: "too_deep" };
      offset++;
      expected = nextMember();
    } else if (char === ":" && expected === "a colon") {
      offset++;
      expected = "a value";
    } else if (char === "," && expected === "a comma or a closing bracket") {
      offset++;
      expected = nextMember();
    } else if (expected === "a value" && take(SCALAR)) {
      expected = afterValue();
    } else {
      return { type: "syntax", offset, reason: `expected ${expected}` };
    }
    mayClose = char === "{" || char === "[" || expected === "a comma or a closing bracket";
  }
}
