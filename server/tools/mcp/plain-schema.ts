// The Messages API refuses a whole request if one tool's schema is not JSON Schema 2020-12, or has keywords of its own.

import type { Json, JsonObject } from "../../../schema/json.ts";

const TYPES: Json[] = ["string", "number", "integer", "boolean", "object", "array", "null"];

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Gives a keyword's value as the API takes it, or undefined to drop the keyword. */
type Keeper = (value: Json) => Json | undefined;

const when =
  (test: (value: Json) => boolean): Keeper =>
  (value) =>
    test(value) ? value : undefined;
const text = when((value) => typeof value === "string");
const number = when((value) => typeof value === "number");
const count = when((value) => Number.isInteger(value) && Number(value) >= 0);
const one: Keeper = (value) => (typeof value === "boolean" ? value : isObject(value) ? plainSchema(value) : undefined);
const several: Keeper = (value) =>
  Array.isArray(value) && value.length > 0 ? value.map((each) => one(each) ?? {}) : undefined;
const byName: Keeper = (value) =>
  isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, one(each) ?? {}]))
    : undefined;

/** `pattern` goes too: its dialects differ, and the server checks it anyway. */
const KEEPERS = new Map<string, Keeper>(
  Object.entries({
    type: when((value) => [value].flat().length > 0 && [value].flat().every((type) => TYPES.includes(type))),
    enum: when((value) => Array.isArray(value) && value.length > 0),
    const: (value) => value,
    default: (value) => value,
    title: text,
    description: text,
    format: text,
    minimum: number,
    maximum: number,
    exclusiveMinimum: number,
    exclusiveMaximum: number,
    minLength: count,
    maxLength: count,
    minItems: count,
    maxItems: count,
    required: (value) =>
      Array.isArray(value) ? [...new Set(value.filter((name) => typeof name === "string"))] : undefined,
    properties: byName,
    $defs: byName,
    $ref: (value) =>
      typeof value === "string" && /^#\/(\$defs|definitions)\//.test(value)
        ? value.replace("definitions", "$defs")
        : undefined,
    additionalProperties: one,
    items: one,
    prefixItems: several,
    anyOf: several,
    oneOf: several,
    allOf: several,
  } satisfies Record<string, Keeper>),
);

/** A server's schema with only the keywords that the API takes, and older drafts' spellings brought up to date. */
export function plainSchema({ definitions, ...schema }: JsonObject): JsonObject {
  const { items, $defs } = schema;
  const current = {
    ...schema,
    ...(Array.isArray(items) && { prefixItems: items }),
    ...(isObject(definitions) && { $defs: { ...definitions, ...(isObject($defs) && $defs) } }),
  };
  return Object.fromEntries(
    Object.entries(current).flatMap(([keyword, value]) => {
      const kept = KEEPERS.get(keyword)?.(value);
      return kept === undefined ? [] : [[keyword, kept]];
    }),
  );
}
