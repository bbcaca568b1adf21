import { setImmediate as nextTurn } from "node:timers/promises";
import { startMessagesApi } from "../../stand-ins/messages-api.ts";
import { startOrderApi } from "../../stand-ins/order-api.ts";
import { createDice } from "../dice.ts";
import type { Options } from "../run.ts";
import { OwnEpisode, type OwnTampering } from "./episode.ts";

const EPISODE_STEPS = 600;

/** Plays one episode for each seed from `seed` up. A step is one tool call by the model or one move. */
export async function runHostileOwn(options: OwnTampering & Pick<Options, "seed" | "steps" | "until" | "onEpisode">) {
  const { seed: firstSeed, steps, until, onEpisode, ...tampering } = options;
  const counts: Record<string, number> = { moves: 0, "tool calls": 0 };
  const breaches: { seed: number; rule: string; detail: string }[] = [];
  const count = (what: string): void => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  const taken = (): number => counts.moves + counts["tool calls"];
  const endsRun = ({ rule }: { rule: string }): boolean => rule === until;

  for (let seed = firstSeed; taken() < steps && !breaches.some(endsRun); seed++) {
    const [source, model] = await Promise.all([startOrderApi(), startMessagesApi()]);
    const episode = new OwnEpisode(createDice(seed), source, model, count, tampering);
    try {
      const end = Math.min(steps, taken() + EPISODE_STEPS);
      while (taken() < end && !episode.judge.breaches.some(endsRun)) {
        await episode.move();
        await nextTurn();
      }
      await episode.windDown();
    } finally {
      episode.server.kill();
      await Promise.all([source.close(), model.close()]);
    }
    const errors = [...episode.outside.errors, ...source.violations, ...model.rejections.map(({ message }) => message)];
    const found = [...episode.judge.breaches, ...errors.map((detail) => ({ rule: "error", detail }))];
    breaches.push(...found.map((breach) => ({ seed, ...breach })));
    onEpisode?.(
      taken(),
      breaches.filter((breach) => breach.seed === seed),
    );
  }
  return { steps: taken(), counts, breaches };
}
