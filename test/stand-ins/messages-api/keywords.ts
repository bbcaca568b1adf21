// The API wants each tool's schema in JSON Schema 2020-12, and its newest models refuse keywords from outside it.
// The keywords and their types are those of that draft's meta-schemas.

const BY_NAME = ["properties", "patternProperties", "$defs", "dependentSchemas"];
const ONE = "items contains additionalProperties propertyNames if then else not unevaluatedItems unevaluatedProperties";
const SEVERAL = ["anyOf", "oneOf", "allOf", "prefixItems"];
const NUMBERS =
  "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties";
const OTHERS =
  "$schema $id $ref $comment type enum const pattern format uniqueItems required dependentRequired title description default deprecated readOnly writeOnly examples contentEncoding contentMediaType";
const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];

const among = (list: string, keyword: string) => list.split(" ").includes(keyword);

export function* keywordViolations(schema, path: string): Generator<string> {
  if (typeof schema === "boolean") return;
  const invalid = `${path}: JSON schema is invalid. It must match JSON Schema draft 2020-12`;
  if (schema?.constructor !== Object) return yield invalid;
  for (const [keyword, value] of Object.entries(schema)) {
    const at = `${path}.${keyword}`;
    if (BY_NAME.includes(keyword) || SEVERAL.includes(keyword)) {
      for (const [name, inner] of Object.entries(value)) yield* keywordViolations(inner, `${at}.${name}`);
    } else if (among(ONE, keyword)) yield* keywordViolations(value, at);
    else if (among(NUMBERS, keyword) && typeof value !== "number") yield invalid;
    else if (keyword === "required" && !Array.isArray(value)) yield invalid;
    else if (keyword === "type" && ![value].flat().every((type: string) => TYPES.includes(type))) yield invalid;
    else if (!among(NUMBERS, keyword) && !among(OTHERS, keyword)) yield `${at}: unknown keyword`;
  }
}
