import { z } from "zod";
import type { Field } from "../../../schema/config/own-actions.ts";
import type { OwnValue } from "../../../schema/domain/own-actions/terms.ts";
import { PLAIN_ERRORS } from "../../../schema/issues.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { asDecimal, plainNumber } from "../../../schema/typed/amount.ts";
import { readMailbox } from "../../../schema/typed/mailbox.ts";

const USUAL_MAX_TEXT = 500;

export function longestText({ minLength = 0, maxLength }: Extract<Field, { type: "string" }>): number {
  return maxLength ?? Math.max(USUAL_MAX_TEXT, minLength);
}

/** A paste brings these, and they could make a card read otherwise than what is sent. Several scripts need joiners. */
const UNSEEN = /(?!\s)[\p{Cc}\p{Cs}]|(?![\u200c\u200d])\p{Cf}/gu;

const fold = (value: OwnValue): string => String(value).toLowerCase();

/** Models send numbers as text and text as numbers, and a form sends only text. */
function asTyped({ type }: Field, raw: unknown): unknown {
  if (type === "string" && typeof raw === "number") return String(raw);
  if (typeof raw !== "string") return raw;
  const text = raw
    .replace(UNSEEN, "")
    .replace(/\s+/g, (gap) => (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(gap) ? " " : gap))
    .trim();
  if (type === "string") return text;
  if (type === "boolean") return { true: true, false: false }[text.toLowerCase()] ?? text;
  const digits = asDecimal(plainNumber(text));
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : text;
}

function schemaOf(field: Field): z.ZodType<OwnValue> {
  if (field.type === "boolean") return z.boolean();
  if (field.type !== "string") {
    const number = field.type === "integer" ? z.int() : z.number();
    return number.min(field.minimum ?? -Number.MAX_SAFE_INTEGER).max(field.maximum ?? Number.MAX_SAFE_INTEGER);
  }
  const { format, pattern, minLength = 1 } = field;
  return z
    .string()
    .min(minLength, { abort: true })
    .max(longestText(field), { abort: true })
    .refine((text) => format !== "email" || readMailbox(text) !== null, "Must be an email address")
    .refine((text) => format !== "date" || z.iso.date().safeParse(text).success, "Must be a date such as 2027-01-31")
    .refine((text) => !pattern || new RegExp(pattern, "u").test(text), `Must match ${pattern}`)
    .transform((text) => (format === "email" ? (readMailbox(text) ?? text) : text));
}

/** A value as it will be shown and sent, or why its field does not take it. */
export function readValue(field: Field, raw: unknown): Result<OwnValue, "invalid_input"> {
  const parsed = schemaOf(field).safeParse(asTyped(field, raw), PLAIN_ERRORS);
  if (!parsed.success) return fail("invalid_input", parsed.error.issues[0]?.message ?? "");
  const listed: OwnValue[] | undefined = field.type === "boolean" ? undefined : field.enum;
  if (!listed) return ok(parsed.data);
  const value = listed.find((each) => each === parsed.data) ?? listed.find((each) => fold(each) === fold(parsed.data));
  return value === undefined ? fail("invalid_input", `Must be one of: ${listed.join(", ")}`) : ok(value);
}
