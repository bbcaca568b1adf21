import type { Outside } from "../hostile/deployment.ts";
import { createDice } from "../hostile/dice.ts";
import { startMessagesApi } from "../stand-ins/messages-api.ts";
import { startOrderApi } from "../stand-ins/order-api.ts";
import { MINUTE, SECOND } from "../support/clock.ts";
import { takeOverTime } from "./virtual-time.ts";
import { visit } from "./visit.ts";
import { World } from "./world.ts";

const EPISODE_CHATS = 40;

/** Chats that run side by side, so that a restart meets them at different steps. */
const WAVE_CHATS = 4;

/** The model is down throughout this wave of each episode. The later ones show whether it is used again. */
const OUTAGE_WAVE = 2;

interface Options {
  seed: number;
  conversations: number;
  /** Breaks the product on purpose. */
  rewire?: Outside["rewire"];
  onEpisode?(conversations: number, failures: string[]): void;
}

/** Plays one episode, on an empty store, for each seed from `seed` up. */
export async function runFaults({ seed: firstSeed, conversations, rewire, onEpisode }: Options) {
  const counts: Record<string, number> = {};
  const failures: string[] = [];
  const count = (what: string): void => {
    counts[what] = (counts[what] ?? 0) + 1;
  };

  for (let seed = firstSeed, left = conversations; left > 0; seed++, left -= EPISODE_CHATS) {
    const source = await startOrderApi({ idempotent: seed % 2 === 0 });
    const api = await startMessagesApi();
    const time = takeOverTime("2026-03-02T15:00:00Z");
    try {
      const world = new World(createDice(seed), time, source, api, count, rewire);
      const found = await playEpisode(world, Math.min(left, EPISODE_CHATS));
      world.server.kill();
      await time.settle();
      const rejected = api.rejections.map(({ message }) => `The stand-in rejected a request: ${message}`);
      const all = [...found, ...rejected, ...world.outside.errors, ...source.violations];
      failures.push(...all.map((detail) => `Seed ${seed}: ${detail}`));
      onEpisode?.(counts.conversations, all);
    } finally {
      time.restore();
      await Promise.all([source.close(), api.close()]);
    }
  }
  return { counts, failures };
}

async function playEpisode(world: World, chats: number): Promise<string[]> {
  const { dice, time, model, count } = world;
  const failures: string[] = [];
  for (let wave = 0; wave * WAVE_CHATS < chats; wave++) {
    model.down = wave === OUTAGE_WAVE;
    const visits = Array.from({ length: Math.min(WAVE_CHATS, chats - wave * WAVE_CHATS) }, async (_, position) => {
      const number = wave * WAVE_CHATS + position;
      await time.sleep(model.down ? position * 5 * SECOND : dice.below(SECOND));
      await visit(world, number).catch((error) => failures.push(`chat ${number}: ${error.message}`));
      count("conversations");
    });
    await world.runUntil(Promise.all(visits).then(() => time.sleep(MINUTE)));
  }
  return failures;
}
