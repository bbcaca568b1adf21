import { indexTerms } from "./terms.ts";

export const MAX_EXCERPT_LENGTH = 1200;

/** A line, or a sentence of a long line, with the space after it. */
const PASSAGE = /[^\n]{1,400}(?:\n+|$)|[^\n]{1,400}(?:[.!?]\s+|[。！？])|[^\n]{1,400}\s+|[^\n]{1,400}/gu;

/** A short section whole; of a long one, the stretch that holds most of the `matched` words. */
export function excerpt(body: string, matched: ReadonlySet<string>): string {
  if (body.length <= MAX_EXCERPT_LENGTH) return body;
  const passages = (body.match(PASSAGE) ?? []).map((text) => ({
    text,
    hits: indexTerms(text).filter((term) => matched.has(term)),
  }));

  let best = { score: -1, start: 0, end: 0 };
  for (const [start, first] of passages.entries()) {
    if (start > 0 && first.hits.length === 0) continue;
    const hits: string[] = [];
    let end = start;
    let length = 0;
    for (let next = passages[end]; next && length + next.text.length <= MAX_EXCERPT_LENGTH; next = passages[++end]) {
      length += next.text.length;
      hits.push(...next.hits);
    }
    // Different words count for far more than one word repeated.
    const score = new Set(hits).size * 10 + hits.length;
    if (score > best.score) best = { score, start, end };
  }

  const text = passages
    .slice(best.start, best.end)
    .map((passage) => passage.text)
    .join("");
  return `${best.start > 0 ? "… " : ""}${text.trim()}${best.end < passages.length ? " …" : ""}`;
}
