const STOP_WORDS = new Set(
  `a about after all also am an and any anything are as at be been being but by can could d did do does doing don for
  from get got had has have hello hey hi how i if in into is it its just know like ll m may me might much my need no
  not of on or our please re s should so some t tell than thank thanks that the their them then there these they this
  those to us ve want was we were what when where which who why will with would you your
  です ます すか ませ せん した して ので につ つい いて くだ ださ さい でき きま 请问 什么 怎么 可以 你们 我们 我的 如何`.split(
    /\s+/,
  ),
);

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");
const HAN = /\p{Script=Han}/u;

/**
 * The words of a text, without its punctuation. Chinese and Japanese mark no word ends, so there every two
 * neighbouring characters count as a word, and so does a Han character alone where `alone` allows it.
 */
function split(text: string, alone: (before: string, after: string) => boolean): string[] {
  return [...text.normalize("NFKC").toLowerCase().matchAll(RUNS)].flatMap(([word, unspaced]) => {
    if (!unspaced) return word;
    const characters = [...unspaced];
    return characters.flatMap((character, index) => {
      const after = characters[index + 1] ?? "";
      const single = HAN.test(character) && alone(characters[index - 1] ?? "", after) ? [character] : [];
      return after ? [...single, character + after] : single;
    });
  });
}

export function indexTerms(text: string): string[] {
  return split(text, () => true);
}

/** A Han character beside another is half of a word, and would match far too much by itself. */
export function queryTerms(text: string): string[] {
  const terms = split(text, (before, after) => !HAN.test(before + after));
  return [...new Set(terms)].filter((term) => !STOP_WORDS.has(term));
}
