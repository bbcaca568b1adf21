import { asciiDigits } from "../../../schema/typed/digits.ts";

// What code may tell of a text by its form alone, in any language.

const SENTENCE_END =
  /\n+|(?<=[.!?؟।][*_)"”]{0,2})(?<!(?:^|\n)\s{0,8}\d{1,2}\.) +(?=[^\p{Ll}\d\s])|(?<=[。！？])(?![」）*])/gu;

/** A text's sentences and lines, each with the space that follows it, so that they join up to the text again. */
export function sentencesOf(text: string): string[] {
  const ends = [...text.matchAll(SENTENCE_END)].map(({ 0: gap, index }) => index + gap.length);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter((sentence) => sentence !== "");
}

/** Not the one that begins a link's query. */
export function hasQuestionMark(text: string): boolean {
  return /[？؟\u037e]|\?(?!\w)/.test(text);
}

const UNSPACED_LETTER = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}](?<=[\p{L}\p{M}])/gu;
const LETTERS_IN_A_WORD = 2.5;

export function wordCount(text: string): number {
  const spaced = text.replace(UNSPACED_LETTER, " ").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’-]*/gu) ?? [];
  return spaced.length + (text.match(UNSPACED_LETTER)?.length ?? 0) / LETTERS_IN_A_WORD;
}

const TERM =
  /(?<pairs>[\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}ー]+)|\d+(?:[.,]\d+)*|(?:(?!\p{sc=Han}|\p{scx=Hiragana}|\p{sc=Katakana}|\p{sc=Thai})[\p{L}\p{M}])+/gu;

/**
 * A text's numbers and its words of at least `shortest` letters, to compare it with another. A script without spaces
 * gives each pair of letters. Hiragana give none, as they are mostly grammar.
 */
export function termsOf(text: string, shortest: number): string[] {
  const plain = asciiDigits(text).normalize("NFKC").toLowerCase();
  return [...plain.matchAll(TERM)].flatMap(({ 0: term, groups }) => {
    if (!groups?.pairs) return /^\d/.test(term) || term.length >= shortest ? [term] : [];
    return Array.from({ length: Math.max(1, term.length - 1) }, (_, at) => term.slice(at, at + 2));
  });
}
