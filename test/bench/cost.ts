// The demo's refund chat on the built server: its model calls, how much of their input can be cached, and their price.
import { tours } from "../../server/demo/tours.ts";
import { canonical, digest, promptOf } from "../stand-ins/messages-api/request.ts";
import type { MessagesRequest } from "../stand-ins/messages-api.ts";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";

const TARGETS = { repeated: 0.8, dollars: 0.05 };
const [{ message, email }] = tours;
const marked = new Set<string>();

/** A request's input bytes, and how many of them repeat a prefix that an earlier request marked for caching. */
function countBytes(request: MessagesRequest) {
  const prompt = promptOf(request);
  let [prefix, total, repeated] = [request.model, 0, 0];
  for (const [index, { role, block }] of prompt.entries()) {
    prefix = digest(prefix, role, canonical(block));
    // A photo is billed by its pixels, and its bytes would drown the text's.
    if (block.type !== "image") total += Buffer.byteLength(canonical(block));
    if (marked.has(prefix)) repeated = total;
    if (block.cache_control || (request.cache_control && index === prompt.length - 1)) marked.add(prefix);
  }
  return { total, repeated };
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

const handrail = await startHandrail({ runtime: "process", demo: true, model: shopAssistant, policy: null });
try {
  const chat = await handrail.chat();
  await chat.say(message);
  await chat.verify(email);
  await chat.sendPhoto();
  await chat.confirm();
  if ((await chat.last("receipt"))?.status !== "succeeded") throw new Error("The refund was not paid");

  const { specialistRequests, routerRequests, secondLookRequests, rejections } = handrail.model;
  if (rejections.length > 0) throw new Error(rejections[0].message);
  const bytes = specialistRequests.map(countBytes);
  const total = sum(bytes.map(({ total }) => total));
  const repeated = sum(bytes.map(({ repeated }) => repeated)) / total;
  const { trace } = await succeeded(handrail.staff.get(`/v1/conversations/${chat.id}/transcript`));
  const dollars = sum(trace.map(({ microdollars = 0 }) => microdollars)) / 1e6;
  const calls = [routerRequests, specialistRequests, secondLookRequests].map(({ length }) => length);
  console.log(`| Measure | Result |
| --- | --- |
| Model calls: router, specialist, second look | ${calls.join(", ")} |
| The specialist's input | ${total.toLocaleString("en")} bytes |
| Of that, repeats of a prefix marked for caching | ${(repeated * 100).toFixed(1)}% |
| Estimated list price | $${dollars.toFixed(4)} |`);
  if (repeated < TARGETS.repeated || dollars >= TARGETS.dollars) process.exitCode = 1;
} finally {
  await handrail.close();
}
