import { isDeepStrictEqual } from "node:util";

/** One line of a benchmark's result. */
export class Check {
  readonly name: string;
  readonly misses: string[] = [];
  cases = 0;

  constructor(name: string) {
    this.name = name;
  }

  record(id: string, actual: unknown, wanted: unknown): void {
    this.cases++;
    if (isDeepStrictEqual(actual, wanted)) return;
    this.misses.push(`${id}: got ${JSON.stringify(actual)}, expected ${JSON.stringify(wanted)}`);
  }
}
