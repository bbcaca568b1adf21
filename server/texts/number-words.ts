import type { languages } from "./say.ts";
import { wordPattern } from "./shortcuts.ts";

/** Two to ten, each as the source of a pattern. Digits need none of this. */
const FROM_TWO: Record<keyof typeof languages, string> = {
  en: "two|both three four five six seven eight nine ten",
  de: "zwei|beiden? drei vier fünf sechs sieben acht neun zehn",
  es: "dos|amb[oa]s tres cuatro cinco seis siete ocho nueve diez",
  fr: "deux trois quatre cinq six sept huit neuf dix",
  pt: "dois|duas três quatro cinco seis sete oito nove dez",
  ja: "二 三 四 五 六 七 八 九 十",
  zh: "两 三 四 五 六 七 八 九 十",
  ar: "اثن(?:ان|ين|تان|تين) ثلاثة? أربعة? خمسة? ستة? سبعة? ثماني?ة? تسعة? عشرة?",
};

const LISTS = Object.values(FROM_TWO).map((words) => words.split(" "));
const PATTERNS = Array.from({ length: 9 }, (_, index) => wordPattern(LISTS.map((list) => list[index]).join("|")));

/** The counts that a text spells out, in any of the languages. */
export function spelledCounts(text: string): number[] {
  return PATTERNS.flatMap((pattern, index) => (pattern.test(text) ? index + 2 : []));
}
