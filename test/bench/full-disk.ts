// Fills a small file system under the built server at the worst moments, and counts the calls that it then makes.
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { sampleOrder } from "../support/orders.ts";
import { refundCall } from "../support/scripted-shop.ts";

const MOST_BYTES = 64 * 2 ** 20;
const FULL_FOR_MS = 30_000;

const folder = process.argv[2];
const { blocks, bsize } = folder ? statfsSync(folder) : { blocks: Infinity, bsize: 1 };
if (blocks * bsize > MOST_BYTES) {
  console.error("Usage: npm run bench -- full-disk FOLDER, on a file system of at most 64 MB that it may fill");
  process.exit(2);
}
process.env.TMPDIR = folder;
const filler = join(folder, "filler");

function fillDisk(): void {
  try {
    writeFileSync(filler, Buffer.alloc(MOST_BYTES));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  }
}

async function play(moment: string, heldCall?: "GET" | "POST"): Promise<void> {
  const order = sampleOrder({}, Date.now());
  const responders = { route: () => routeTo("refunds"), respond: () => text("Thank you.") };
  const handrail = await startHandrail({ runtime: "process", model: responders, orders: [order] });
  const { model, orderApi } = handrail;
  const calls = () => [model.requests.length + model.secondLookRequests.length, orderApi.requests.length];
  try {
    const chat = await handrail.signedIn(order.email);
    model.script(refundCall(order.id));
    const events = await chat.say("One mug arrived broken");
    let release = (): void => {};
    if (heldCall) {
      const held = orderApi.hold(heldCall);
      await succeeded(chat.http.post(`/proposals/${(await chat.last("proposal")).proposalId}/confirm`));
      await held.arrived;
      release = held.release;
    } else {
      await new Promise<void>((arrived) => {
        model.script(() => {
          arrived();
          return new Promise((answer) => {
            release = () => answer(text("Thank you."));
          });
        });
        void chat.send("One more question");
      });
    }
    fillDisk();
    const before = calls();
    release();
    await sleep(FULL_FOR_MS);
    const made = calls().map((count, index) => count - before[index]);
    const { status } = await handrail.http.get("/healthz");

    rmSync(filler);
    const freed = performance.now();
    await chat.waitFor("turn_ended", { after: events.at(-1).seq, timeout: 60_000 });
    const seconds = ((performance.now() - freed) / 1000).toFixed(1);
    if (heldCall) await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded", timeout: 60_000 });
    const refunds = orderApi.refunds(order.id).length;
    console.log(`| ${moment} | ${made.join(" | ")} | ${status} | ${seconds} s | ${refunds} |`);
    // A read that is under way may still ask for the order's refunds.
    if (made[0] > 0 || made[1] > 1 || status !== 503 || refunds !== (heldCall ? 1 : 0)) process.exitCode = 1;
  } finally {
    rmSync(filler, { force: true });
    await handrail.close();
  }
}

console.log("| The disk fills while | Model calls | Requests to the shop | `/healthz` | Answered after | Refunds |");
console.log("| --- | --- | --- | --- | --- | --- |");
await play("The model answers a message");
await play("A Confirm reads the order", "GET");
await play("The shop pays", "POST");
