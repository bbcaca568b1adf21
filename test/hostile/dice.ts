import { createHash } from "node:crypto";

export type Dice = ReturnType<typeof createDice>;

/** The same seed gives the same throws. */
export function createDice(seed: number) {
  let throws = 0;
  const below = (limit: number): number =>
    createHash("sha256").update(`${seed} ${throws++}`).digest().readUInt32BE() % limit;
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)];
  return { below, pick, percent: (chance: number): boolean => below(100) < chance };
}
