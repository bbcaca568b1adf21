import { type Figure, findFigures } from "./figures/figures.ts";
import { hasQuestionMark, sentencesOf } from "./text-form.ts";

const GAP = "[…]";

/**
 * A reply without some of its figures. Each takes its sentence with it, unless that also asks something, has a figure
 * that stands, or is all that there is. Then a gap shows where it was.
 */
export function removeFigures(text: string, figures: Figure[]): string {
  const wrong = new Set(figures.map(({ start }) => start));
  let gapped = text;
  for (const { start, end } of findFigures(text).toReversed()) {
    if (wrong.has(start)) gapped = gapped.slice(0, start) + GAP + gapped.slice(end);
  }
  const sentences = sentencesOf(gapped);
  const stays = (sentence: string, said: string): boolean =>
    !sentence.includes(GAP) ||
    hasQuestionMark(sentence) ||
    findFigures(sentence.replaceAll(`(${GAP})`, "")).length > 0 ||
    // It may only be the rest of "It costs approx. $5".
    (sentence.startsWith(GAP) && said.endsWith(". "));
  // A dropped sentence that ended a paragraph leaves the break, and a dropped line leaves none.
  const kept = sentences.reduce((said, sentence) => {
    if (stays(sentence, said)) return said + sentence;
    return said.endsWith("\n") ? said : said + (/\n*$/.exec(sentence)?.[0] ?? "");
  }, "");
  const reply = /\p{L}/u.test(kept) ? kept : gapped;
  return reply.replace(/\[([^[\]]*)\]\(\[…\]\)/g, `$1 ${GAP}`).trim();
}
