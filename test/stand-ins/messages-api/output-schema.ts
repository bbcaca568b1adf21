type Schema = Record<string, unknown>;

const KEYWORDS = new Set(
  `$schema $ref $defs definitions type title description default enum const anyOf allOf
   properties required additionalProperties items minItems format pattern`.split(/\s+/),
);

function children(schema: Schema): [string, Schema][] {
  const named = ["properties", "$defs", "definitions", "anyOf", "allOf"].flatMap((keyword) =>
    Object.entries(schema[keyword] ?? {}).map(([name, child]): [string, Schema] => [`${keyword}/${name}`, child]),
  );
  return schema.items ? [...named, ["items", schema.items as Schema]] : named;
}

/** What structured output and strict tools cannot compile. */
export function* schemaViolations(root: Schema, path: string): Generator<string> {
  function* visit(schema: Schema, pointer: string, ancestors: Schema[]): Generator<string> {
    const at = `${path} at ${pointer}`;
    if (ancestors.includes(schema)) return yield `${at}: recursive schemas are not supported`;
    for (const keyword of Object.keys(schema)) if (!KEYWORDS.has(keyword)) yield `${at}: ${keyword} is not supported`;
    if ([schema.type].flat().includes("object") && schema.additionalProperties !== false) {
      yield `${at}: additionalProperties must be false`;
    }
    if (Number(schema.minItems) > 1) yield `${at}: minItems above 1 is not supported`;
    if (/\(\?<?[=!]/.test(String(schema.pattern))) yield `${at}: lookaround in pattern is not supported`;
    const next = children(schema);
    if (typeof schema.$ref === "string") {
      const target = schema.$ref === "#" ? root : children(root).find(([name]) => `#/${name}` === schema.$ref)?.[1];
      if (target) next.push(["$ref", target]);
      else yield `${at}: external or unresolved $ref`;
    }
    for (const [name, child] of next) yield* visit(child, `${pointer}/${name}`, [...ancestors, schema]);
  }
  yield* visit(root, "#", []);
}

export function countParameters(schemas: Schema[]): { optional: number; unions: number } {
  const count = { optional: 0, unions: 0 };
  const visit = (schema: Schema): void => {
    for (const [name, property] of Object.entries<Schema>((schema.properties ?? {}) as Record<string, Schema>)) {
      if (!(schema.required as string[] | undefined)?.includes(name)) count.optional++;
      if (property.anyOf || Array.isArray(property.type)) count.unions++;
    }
    for (const [, child] of children(schema)) visit(child);
  };
  schemas.forEach(visit);
  return count;
}
