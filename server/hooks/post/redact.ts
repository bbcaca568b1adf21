import { fieldHook } from "./fields.ts";

/** Dropped from a source's records: who the customer is comes from verification, and flags are for the policy. */
const SOURCE_KEYS = ["email", "phone", "customerId", "customerName", "key", "tags", "disputed", "payments"];
const SECRET_KEY = /password|secret|token|api_?key|authorization|card_?number|iban/i;

/** Removes what a model does not need, since anything that it reads can be talked out of it. */
export const redact = fieldHook("redact", ({ key, dialect }) =>
  SECRET_KEY.test(key) || (dialect && SOURCE_KEYS.includes(key)) ? {} : null,
);
