import { words } from "../words.ts";

/** A request states its subject early, and this bounds the work for a long one. */
const MAX_WORDS = 80;
const MAX_WORD_LENGTH = 30;

/** They occur in requests of every kind, so a few examples would tie them to one class by chance. */
const FILLER = new Set(
  `a an the to of i im id ive am is are was be it its this that and so but for on in at with some please hi hello hey
  would could can like want wanna need help assistance know just trying try me do have got how what about tell
  information possible something there if any check checking able`.split(/\s+/),
);

/** Its "not" negates nothing that is asked for. */
const HEDGE = /\b(?:(?:do not|don['’]?t) know|not sure)\b/gi;

/** Crude, but the same for examples and requests: "cancelled", "cancelling" and "cancels" all become "cancel". */
function stem(word: string): string {
  if (/\d/.test(word)) return "0";
  return word
    .slice(0, MAX_WORD_LENGTH)
    .replace(/(?<=.{3})(?:ing|ed|(?<!s)s)$/, "")
    .replace(/(?<=.{3})e$/, "")
    .replace(/(.)\1$/, "$1");
}

/** Each feature with its weight: stems, pairs of stems, and runs of letters, which survive a typing mistake. */
export function features(text: string): Map<string, number> {
  const all = words(text.replace(HEDGE, "")).slice(0, MAX_WORDS);
  const found = new Map(all.filter((word) => FILLER.has(word)).map((word) => [`f ${word}`, 0.3]));
  const stems = all.filter((word) => !FILLER.has(word)).map(stem);
  for (const [index, token] of stems.entries()) {
    found.set(`w ${token}`, 1);
    if (index > 0) found.set(`p ${stems[index - 1]} ${token}`, 0.6);
    const padded = `<${token}>`;
    for (let start = 0; start + 4 <= padded.length; start++) found.set(padded.slice(start, start + 4), 0.4);
  }
  return found;
}
