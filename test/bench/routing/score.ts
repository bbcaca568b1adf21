import type { Row } from "./rows.ts";

export interface Routed extends Row {
  answer: string;
}

const CORE = ["orders", "refunds", "human"];

export function isMisrouted({ answer, expected }: Routed): boolean {
  return answer !== "unclear" && answer !== expected;
}

/** Precision is over every confident answer, coverage over the rows about orders, refunds and reaching a person. */
export function score(rows: Routed[]): { precision: number; coverage: number; summary: string } {
  const confident = rows.filter(({ answer }) => answer !== "unclear");
  const right = confident.length - rows.filter(isMisrouted).length;
  const core = rows.filter(({ expected }) => CORE.includes(expected));
  const covered = core.filter(({ answer }) => answer !== "unclear").length;
  const share = (part: number, whole: number): string =>
    whole === 0 ? "none" : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  return {
    precision: right / (confident.length || 1),
    coverage: covered / (core.length || 1),
    summary: `${rows.length} rows, right ${share(right, confident.length)}, covered ${share(covered, core.length)}`,
  };
}
