import { words } from "../words.ts";

/** A request states its subject early, and this bounds the work for a long one. */
const MAX_WORDS = 80;

/** Words, pairs of words, and runs of letters, which survive a typing mistake. */
export function features(text: string): string[] {
  const tokens = words(text)
    .slice(0, MAX_WORDS)
    .map((word) => (/\d/.test(word) ? "0" : word.slice(0, 30)));
  const found = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    found.add(`w ${token}`);
    if (index > 0) found.add(`p ${tokens[index - 1]} ${token}`);
    const padded = `<${token}>`;
    for (let start = 0; start + 4 <= padded.length; start++) found.add(padded.slice(start, start + 4));
  }
  return [...found];
}
