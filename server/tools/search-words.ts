import { z } from "zod";

/** A model may leave either out, send null, or send a number as text. */
export const optionalSearch = z.coerce.string().max(200).nullable().catch(null).optional();
export const optionalPlace = z.coerce.number().int().min(1).nullable().catch(null).optional();

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Tests whether a record's texts hold every word of a search, whatever their case and accents. */
export function matcherFor(search: string): (texts: (string | null | undefined)[]) => boolean {
  const words = fold(search).split(/[\s#]+/);
  return (texts) => {
    const whole = fold(texts.join(" "));
    return words.every((word) => whole.includes(word));
  };
}

const STEM_LENGTH = 5;
/** Shorter words say too little, except in scripts where two signs make a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|[\p{L}\p{M}]{3,}|\p{N}+/gu;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** "Pause", "paused" and "pausing" are one stem, near enough in any language to rank a few hundred titles. */
function stemsOf(text: string): Set<string> {
  const words = fold(text).match(WORD) ?? [];
  return new Set(
    words.flatMap((word) =>
      UNSPACED.test(word)
        ? Array.from({ length: Math.max(1, word.length - 1) }, (_, at) => word.slice(at, at + 2))
        : word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, "").slice(0, /^\d/.test(word) ? undefined : STEM_LENGTH),
    ),
  );
}

export function hasEveryWord(text: string, phrase: string): boolean {
  const [has, wanted] = [stemsOf(text), [...stemsOf(phrase)]];
  return wanted.length > 0 && wanted.every((stem) => has.has(stem));
}

/** The items that share a word with the query, best first. Rare words count most, and a name more than its text. */
export function rankByWords<Item>(
  query: string,
  items: Item[],
  textsOf: (item: Item) => [name: string, text: string],
): Item[] {
  const read = items.map((item) => {
    const [name, text] = textsOf(item);
    return { item, name: stemsOf(name), text: stemsOf(text), score: 0 };
  });
  for (const stem of stemsOf(query)) {
    const holders = read.filter(({ name, text }) => name.has(stem) || text.has(stem));
    for (const holder of holders) holder.score += (holder.name.has(stem) ? 2 : 1) / holders.length;
  }
  return read
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.name.size - b.name.size)
    .map(({ item }) => item);
}
