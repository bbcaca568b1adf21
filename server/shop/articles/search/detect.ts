import { isListed, lexiconOf } from "./lexicon.ts";
import { LANGUAGES, type LanguageCode, listedWords, wordsOf } from "./words.ts";

const SAMPLE_LENGTH = 1500;
/** So few words may hold no stop word, so their other forms are looked up too. */
const FEW_WORDS = 4;

const FEWEST_VOTES = 2;
const LEAST_SHARE = 0.35;

const LATIN = (["en", "de", "es", "fr", "pt"] as const).map((code) => ({ code, listed: listedWords(code) }));

/**
 * The likeliest of the eight, and English where nothing tells. A wrong guess costs word forms and synonyms, but a word
 * still matches itself, because a question is read in the language that its article was.
 */
export function detectLanguage(text: string): LanguageCode {
  return weigh(text).code;
}

/** Null for a few words that could be anything, and for most text in a language that is none of the eight. */
export function evidentLanguage(text: string): LanguageCode | null {
  const { code, isEvident } = weigh(text);
  return isEvident ? code : null;
}

function weigh(text: string): { code: LanguageCode; isEvident: boolean } {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize("NFKC").toLowerCase();
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const words = wordsOf(sample);
  const latinWords = words.filter((word) => /^[a-z]/.test(word)).length;
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  if (kana + count(/\p{sc=Han}/gu) > latinWords) return { code: kana > 0 ? "ja" : "zh", isEvident: true };
  if (count(/\p{sc=Arabic}/gu) > 2 * latinWords) return { code: "ar", isEvident: true };
  const votes = LATIN.map(({ code, listed }) => {
    const hasForm = (word: string): boolean => words.length <= FEW_WORDS && lexiconOf(code).read(word).some(isListed);
    const forWords = words.reduce((sum, word) => sum + (listed.has(word) ? 1 : hasForm(word) ? 0.5 : 0), 0);
    return { code, votes: forWords + (LANGUAGES[code].letters?.test(sample) ? 1.5 : 0) };
  });
  const best = votes.reduce((leader, next) => (next.votes > leader.votes ? next : leader));
  const isAhead = votes.every((other) => other === best || other.votes + 1 <= best.votes);
  return { code: best.code, isEvident: isAhead && best.votes >= Math.max(FEWEST_VOTES, latinWords * LEAST_SHARE) };
}
