import { z } from "zod";
import { formatMoney } from "../../schema/domain/currency.ts";
import { moneySchema } from "../../schema/domain/money.ts";
import { toolNameSchema } from "../../schema/domain/tool-names.ts";
import type { Json, JsonObject } from "../../schema/json.ts";
import type { ToolContext } from "../ports/tool.ts";
import { isObject } from "./post/fields.ts";
import { dayOf, TIME_KEY, timeText } from "./post/times.ts";

type Reader = Pick<ToolContext, "now" | "policy" | "locale">;

const amountSchema = z.strictObject({ ...moneySchema.shape, text: z.string().optional() });
const timeSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

/** Where there is none of these, that goes without saying. An empty `orders` or `articles` is an answer, and stays. */
const EXTRAS = new Set([
  ...["warnings", "refunds", "returns", "actions", "requests", "events", "options"],
  ...["discount", "tax", "refunded", "refundedQuantity", "includedShipping"],
]);

/**
 * A result as a model is sent it, after every hook: each amount and time is one text. Hooks, guided mode and the trace
 * keep the fields that a program can compute with.
 */
export function modelView(tool: string, output: JsonObject, reader: Reader): JsonObject {
  // Only of its own tools does Handrail know which gaps mean nothing.
  const isBuiltIn = toolNameSchema.safeParse(tool).success;
  const hasWarnings = Array.isArray(output.warnings) && output.warnings.length > 0;

  function goesWithoutSaying(key: string, value: Json, outer: JsonObject): boolean {
    // A null time says "not yet", and a null that comes with a warning says "unknown".
    if (key === "explanation" || TIME_KEY.test(key)) return value === outer[key];
    if (value === null) return !hasWarnings;
    return EXTRAS.has(key) && isNone(value);
  }

  /** `outer` has the fields that this object would only repeat. */
  function viewObject(object: JsonObject, outer: JsonObject): JsonObject {
    const entries = Object.entries(object).flatMap(([key, value]): [string, Json][] => {
      if (isDayOfItsTime(key, object, reader)) return [];
      if (isBuiltIn && goesWithoutSaying(key, value, outer)) return [];
      const time = TIME_KEY.test(key) ? timeSchema.safeParse(value).data : undefined;
      if (time) return [[key, timeText(time, reader)]];
      // Among several parcels, one without its date would look as if it had none.
      const repeats = key === "otherOptions" || (key === "shipments" && Array.isArray(value) && value.length === 1);
      return [[key, view(value, repeats ? object : {})]];
    });
    return Object.fromEntries(entries);
  }

  function view(value: Json, outer: JsonObject): Json {
    if (Array.isArray(value)) return value.map((item) => view(item, outer));
    if (!isObject(value)) return value;
    const amount = "minor" in value ? amountSchema.safeParse(value).data : undefined;
    return amount ? (amount.text ?? formatMoney(amount, reader.locale)) : viewObject(value, outer);
  }

  return viewObject(output, {});
}

function isNone(value: Json): boolean {
  if (typeof value !== "object" || value === null) return value === 0;
  return Object.keys(value).length === 0 || ("minor" in value && value.minor === 0);
}

/** A `…Local` that a shop's hook has changed says something new, and stays. */
function isDayOfItsTime(key: string, object: JsonObject, reader: Reader): boolean {
  const time = key.endsWith("Local") ? timeSchema.safeParse(object[key.slice(0, -"Local".length)]).data : undefined;
  return time !== undefined && JSON.stringify(object[key]) === JSON.stringify(dayOf(time, reader));
}
