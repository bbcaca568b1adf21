import type { Json, JsonObject } from "../../../schema/json.ts";
import { type Hook, rewrite } from "../hook.ts";
import { isObject, withWarnings } from "./fields.ts";

const MAX_TEXT = 2000;
/** As many lines as one request can name. */
const MAX_ITEMS = 100;
/** A history, such as a parcel's scans, matters most at its end. */
const MAX_EVENTS = 8;

/** Keeps a result small, and says what it left out. */
export const trim: Hook<"PostToolUse"> = {
  name: "trim",
  run({ tool_response }) {
    const omissions = new Set<string>();
    const output = trimObject(tool_response, omissions);
    return rewrite(withWarnings(output, [...omissions]));
  },
};

function trimObject(object: JsonObject, omissions: Set<string>): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, trimValue(key, value, omissions)]));
}

function trimValue(key: string, value: Json, omissions: Set<string>): Json {
  if (isObject(value)) return trimObject(value, omissions);
  if (Array.isArray(value)) {
    const isHistory = key === "events";
    const kept = isHistory ? value.toSorted(newestFirst).slice(0, MAX_EVENTS) : value.slice(0, MAX_ITEMS);
    const which = isHistory ? "newest" : "first";
    if (kept.length < value.length)
      omissions.add(`Only the ${which} ${kept.length} of ${value.length} ${key} are shown.`);
    return kept.map((item) => trimValue(key, item, omissions));
  }
  if (typeof value !== "string") return value;
  if (value.length <= MAX_TEXT) return value.toWellFormed();
  omissions.add(`A long ${key} was cut at ${MAX_TEXT} characters.`);
  return `${value.slice(0, MAX_TEXT).toWellFormed()}…`;
}

function newestFirst(a: Json, b: Json): number {
  const time = (event: Json): number => (isObject(event) && Date.parse(String(event.at))) || 0;
  return time(b) - time(a);
}
