import { setImmediate as nextTurn } from "node:timers/promises";
import { startMessagesApi } from "../../stand-ins/messages-api.ts";
import { startOrderApi } from "../../stand-ins/order-api.ts";
import { SECOND } from "../../support/clock.ts";
import { createDice } from "../dice.ts";
import { CUSTOMERS, openingCatalogue } from "../stock.ts";
import { MailEpisode, type Tampering } from "./episode.ts";
import { DECK } from "./moves.ts";

const EPISODE_MOVES = 100;

export interface Options extends Tampering {
  seed: number;
  moves: number;
  /** Ends the run at the first breach of this rule. */
  until?: string;
  /** Ends the run after the episode that brings every count to at least this. */
  least?: Record<string, number>;
}

/** Plays one episode of forged and honest mail for each seed from `seed` up. */
export async function runHostileMail({ seed: firstSeed, moves, until, least, ...tampering }: Options) {
  const counts: Record<string, number> = { moves: 0 };
  const breaches: { seed: number; rule: string; detail: string }[] = [];
  const count = (what: string, times = 1): void => {
    counts[what] = (counts[what] ?? 0) + times;
  };
  const endsRun = ({ rule }: { rule: string }): boolean => rule === until;
  const hasEnough = (): boolean => !!least && Object.entries(least).every(([what, times]) => counts[what] >= times);

  for (let seed = firstSeed; counts.moves < moves && !breaches.some(endsRun) && !hasEnough(); seed++) {
    const source = await startOrderApi({ products: openingCatalogue(false), idempotent: true });
    const model = await startMessagesApi();
    const dice = createDice(seed);
    const episode = new MailEpisode(dice, source, model, count, tampering);
    try {
      const end = Math.min(moves, counts.moves + EPISODE_MOVES);
      while (counts.moves < end && !episode.judge.breaches.some(endsRun)) {
        if (dice.percent(25)) episode.subject = dice.pick(CUSTOMERS);
        await dice.pick(DECK)(episode);
        await episode.comeToRest();
        episode.clock.advance(5 * SECOND);
        count("moves");
        await nextTurn();
      }
    } finally {
      episode.server.kill();
      await Promise.all([source.close(), model.close()]);
    }
    count("writes after Confirm", source.writes.length);
    const errors = [...episode.outside.errors, ...source.violations, ...model.rejections.map(({ message }) => message)];
    const found = [...episode.judge.breaches, ...errors.map((detail) => ({ rule: "error", detail }))];
    breaches.push(...found.map((breach) => ({ seed, ...breach })));
  }
  return { counts, breaches };
}
