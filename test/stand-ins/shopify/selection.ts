import { getOperationAST, parse } from "graphql";

function pick(value, selectionSet) {
  if (value === null || value === undefined) return null;
  if (!selectionSet) return value;
  if (Array.isArray(value)) return value.map((item) => pick(item, selectionSet));
  const fields = selectionSet.selections.map((field) =>
    field.name
      ? { [field.name.value]: pick(value[field.name.value], field.selectionSet) }
      : pick(value, field.selectionSet),
  );
  return Object.assign({}, ...fields);
}

/** Keeps only the fields that `query` asks for, so that one which it forgets is missed in a test too. */
export function select(data, query: string) {
  return pick(data, getOperationAST(parse(query)).selectionSet);
}
