import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type Customer, ofType } from "../../support/customer.ts";
import { succeeded } from "../../support/http.ts";
import { follow, percentile, several } from "./measure.ts";
import { STREAM_MS, startPacedModel } from "./paced-model.ts";
import { startProbed, usageOf } from "./probed.ts";

const MOST_DELAY_MS = 100;
const GIVE_UP_MS = 25_000;
const QUESTIONS = ["Do you sell gift cards?", "Which colours are there?", "How should I wash it?"];

interface Turn {
  sentAt: number;
  firstWordAt?: number;
  endedAt?: number;
  streamed: string;
  reply?: string;
}

/** Messages go out on a fixed timetable, so a slow server is sent no fewer. True when the targets are met. */
export async function busyChats(count = 1000, seconds = 120, everySeconds = 30): Promise<boolean> {
  // This process's own pauses count as the server's delay, so they are kept few.
  setFlagsFromString("--heap-growing-percent=1000");
  const model = await startPacedModel();
  const handrail = await startProbed({ variables: model.env });
  try {
    async function open(): Promise<{ chat: Customer; turns: Turn[] }> {
      const chat = await handrail.chat();
      const turns: Turn[] = [];
      const stream = await follow(handrail.url, chat, (event) => {
        const turn = turns.find(({ endedAt }) => !endedAt);
        if (!turn) return;
        if (event.type === "delta") {
          turn.firstWordAt ??= performance.now();
          turn.streamed += event.text;
        }
        if (event.type === "message" && event.author === "agent") turn.reply = event.text.trim();
        if (event.type === "turn_ended") turn.endedAt = performance.now();
      });
      stream.on("error", () => {});
      return { chat, turns };
    }
    function send({ chat, turns }: Awaited<ReturnType<typeof open>>): Promise<unknown> {
      turns.push({ sentAt: performance.now(), streamed: "" });
      return succeeded(chat.send(QUESTIONS[turns.length % QUESTIONS.length]));
    }

    // Not counted: a new process's first turns load and compile its code.
    await several(20, async () => (await handrail.chat()).say(QUESTIONS[0]));
    const chats = await several(count, open);
    const before = await usageOf(handrail);
    const gapMs = (everySeconds * 1000) / count;
    const start = performance.now();
    const posts = [];
    for (let index = 0; index * gapMs < seconds * 1000; index++) {
      await sleep(Math.max(0, start + index * gapMs - performance.now()));
      posts.push(send(chats[index % count]).catch((error) => console.error(error.message)));
    }
    await Promise.all(posts);
    const turns = chats.flatMap((chat) => chat.turns);
    const deadline = performance.now() + GIVE_UP_MS;
    while (turns.some(({ endedAt }) => !endedAt) && performance.now() < deadline) await sleep(100);
    const after = await usageOf(handrail);

    const whole = await several(count, async (index) => {
      const stored = ofType(await chats[index].chat.events(), "message").map(({ text }) => text.trim());
      return chats[index].turns.filter(
        ({ reply, streamed, endedAt }) =>
          endedAt && model.replies.has(reply) && streamed.trim() === reply && stored.includes(reply),
      );
    });
    const answered = whole.flat();
    const delays = {
      "first word": answered.map(({ sentAt, firstWordAt }) => firstWordAt - sentAt),
      "turn's end": answered.map(({ sentAt, endedAt }) => endedAt - sentAt - STREAM_MS),
    };
    console.log(`| ${count} chats, a message every ${everySeconds} s | Result |\n| --- | --- |`);
    console.log(`| Replies streamed and stored whole | ${answered.length} of ${turns.length} |`);
    for (const [name, all] of Object.entries(delays)) {
      const figures = [0.5, 0.99].map((share) => `${Math.round(percentile(all, share))} ms`);
      console.log(`| Delay added to the ${name}: median, p99 | ${figures.join(", ")} |`);
    }
    console.log(`| Server CPU for each turn | ${((after.cpuMs - before.cpuMs) / turns.length).toFixed(1)} ms |`);
    console.log(`| Resident memory | ${Math.round(after.rss / 1e6)} MB |`);
    const isQuick = Object.values(delays).every((all) => percentile(all, 0.99) < MOST_DELAY_MS);
    return isQuick && answered.length === turns.length;
  } finally {
    await handrail.close();
    model.close();
  }
}
