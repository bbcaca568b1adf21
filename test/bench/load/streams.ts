import { setTimeout as sleep } from "node:timers/promises";
import { follow, several } from "./measure.ts";
import { startProbed, usageOf } from "./probed.ts";

const MOST_BYTES = 500e6;
/** Of the live memory that the streams added. */
const MOST_SHARE_KEPT = 0.1;

/** One idle stream on each of `count` chats. True when the targets are met. */
export async function idleStreams(count = 10_000, waitSeconds = 25): Promise<boolean> {
  const handrail = await startProbed({ config: { limits: { conversationsPerIpPerHour: count } } });
  try {
    const before = await usageOf(handrail);
    const streams = await several(count, async () => follow(handrail.url, await handrail.chat()));
    const open = await usageOf(handrail);
    const held = streams.filter((stream) => !stream.destroyed).length;
    for (const stream of streams) stream.destroy();
    await sleep(waitSeconds * 1000);
    await usageOf(handrail);
    // Freed pages go back to the system a moment after the collection.
    await sleep(1000);
    const closed = await usageOf(handrail);

    console.log("| Idle streams | Resident | Live |\n| --- | --- | --- |");
    const rows = { None: before, [`${held} open`]: open, [`${waitSeconds} s after they close`]: closed };
    for (const [name, { rss, live }] of Object.entries(rows)) {
      console.log(`| ${name} | ${Math.round(rss / 1e6)} MB | ${Math.round(live / 1e6)} MB |`);
    }
    const returned = closed.live - before.live <= (open.live - before.live) * MOST_SHARE_KEPT;
    return held === count && open.rss <= MOST_BYTES && returned;
  } finally {
    await handrail.close();
  }
}
