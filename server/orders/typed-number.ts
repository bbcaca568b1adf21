function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/[\s#]/g, "");
}

export interface TypedNumber {
  /** Set by a `source:` prefix that names a real source. */
  source: string | null;
  /** Without the prefix, spaces and `#`, in lower case. */
  number: string;
  matches(number: string): boolean;
}

/** Reads an order number as a customer types it: `#1001`, `w 1001`, `erp:1001`. */
export function readTypedNumber(typed: string, sourceIds: string[]): TypedNumber {
  const folded = fold(typed);
  const source =
    sourceIds.find((id) => typed.startsWith(`${id}:`)) ?? sourceIds.find((id) => folded.startsWith(`${fold(id)}:`));
  const wanted = source ? folded.slice(source.length + 1) : folded;
  return { source: source ?? null, number: wanted, matches: (number) => wanted !== "" && fold(number) === wanted };
}
