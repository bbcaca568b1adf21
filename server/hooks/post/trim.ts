import type { Json, JsonObject } from "../../../schema/json.ts";
import { FIND_TOOL } from "../../tools/tool-search.ts";
import { type Hook, rewrite } from "../hook.ts";
import { isObject, withWarnings } from "./fields.ts";

interface Limits {
  text: number;
  items: number;
}

/** Tried in turn until the result fits. 100 is as many lines as one request can name. */
const LIMITS: Limits[] = [
  { text: 2000, items: 100 },
  { text: 500, items: 100 },
  { text: 500, items: 25 },
  { text: 200, items: 5 },
];
const MAX_CHARACTERS = 40_000;
/** A history, such as a parcel's scans, matters most at its end. */
const MAX_EVENTS = 8;

/** Keeps a result small, and says what it left out. */
export const trim: Hook<"PostToolUse"> = {
  name: "trim",
  run({ tool_name, tool_response }) {
    // A schema that is cut is of no use, and a search bounds its own result.
    if (tool_name === FIND_TOOL) return {};
    for (const limits of LIMITS) {
      const omissions = new Set<string>();
      const output = withWarnings(trimObject(tool_response, limits, omissions), [...omissions]);
      if (JSON.stringify(output).length <= MAX_CHARACTERS) return rewrite(output);
    }
    const whole = JSON.stringify(tool_response);
    const excerpt = whole.slice(0, MAX_CHARACTERS / 4).toWellFormed();
    const warning = `Only the first ${excerpt.length} of the result's ${whole.length} characters are shown.`;
    return rewrite({ excerpt, warnings: [warning] });
  },
};

function trimObject(object: JsonObject, limits: Limits, omissions: Set<string>): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, trimValue(key, value, limits, omissions)]),
  );
}

function trimValue(key: string, value: Json, limits: Limits, omissions: Set<string>): Json {
  if (isObject(value)) return trimObject(value, limits, omissions);
  if (Array.isArray(value)) {
    const isHistory = key === "events";
    const kept = isHistory ? value.toSorted(newestFirst).slice(0, MAX_EVENTS) : value.slice(0, limits.items);
    const which = isHistory ? "newest" : "first";
    if (kept.length < value.length)
      omissions.add(`Only the ${which} ${kept.length} of ${value.length} ${key} are shown.`);
    return kept.map((item) => trimValue(key, item, limits, omissions));
  }
  if (typeof value !== "string") return value;
  if (value.length <= limits.text) return value.toWellFormed();
  omissions.add(`A long ${key} was cut at ${limits.text} characters.`);
  return `${value.slice(0, limits.text).toWellFormed()}…`;
}

function newestFirst(a: Json, b: Json): number {
  const time = (event: Json): number => (isObject(event) && Date.parse(String(event.at))) || 0;
  return time(b) - time(a);
}
