import { createHash } from "node:crypto";
import { afterAll, afterEach, expect, test } from "vitest";
import { say } from "../../../server/texts/say.ts";
import { blocksOf, routeTo, text, textOf } from "../../stand-ins/messages-api.ts";
import { ofType } from "../../support/customer.ts";
import { ADMIN_TOKEN } from "../../support/handrail.ts";
import { succeeded, until } from "../../support/http.ts";
import { startWithMail } from "../../support/mails.ts";
import { sampleOrder } from "../../support/orders.ts";
import { heicPhoto, phonePhoto } from "../../support/photos.ts";
import { refundCall } from "../../support/scripted-shop.ts";

const handrail = await startWithMail({
  model: { route: () => routeTo("refunds"), respond: () => text("Thank you.") },
  policy: { mail: "answer", secondLook: false },
  requirePhoto: true,
  config: { publicUrl: "https://help.example.com" },
});
const { model, staff } = handrail;
afterAll(handrail.close);
afterEach(() => expect(model.rejections).toEqual([]));

const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");
const read = (path) => fetch(handrail.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
const served = async (id, photoId) =>
  digest(Buffer.from(await (await read(`/v1/photos/${id}/${photoId}`)).arrayBuffer()));
const shown = () => blocksOf(model.specialistRequests.at(-1).messages[0].content);
const pictures = () =>
  shown().flatMap((block) => (block.type === "image" ? [Buffer.from(block.source.data, "base64")] : []));

let customers = 0;
async function complain(...photos) {
  customers += 1;
  const order = sampleOrder({ id: `${8000 + customers}`, email: `sample.${customers}@example.com` }, handrail.now());
  handrail.orderApi.orders.push(order);
  model.script(refundCall(order.id));
  const files = photos.map((bytes) => ({ name: "IMG_0001", type: "application/octet-stream", bytes }));
  const { conversationId: id } = await handrail.post({ from: order.email, dmarc: "pass", text: "It broke", files });
  const events = await handrail.settled(id);
  expect(ofType(events, "message").at(-1).text).toBe(say("en", "fixed.confirm"));
  expect(ofType(events, "proposal")).toMatchObject([{ needsReview: false }]);
  return { id, email: order.email, photos: ofType(events, "photo") };
}

test("a motion photo reaches the model as its picture alone, with word of how it is turned", async () => {
  const file = phonePhoto({ size: 2_500_000, film: 2_500_000, orientation: 6 });
  const { id, photos } = await complain(file);
  expect(photos).toMatchObject([{ width: 3024, height: 4032 }]);
  const [picture] = pictures();
  expect(picture.length).toBeGreaterThan(2_500_000);
  expect(picture.length).toBeLessThan(2_501_000);
  expect(picture.includes("Sample Street")).toBe(false);
  expect(textOf(shown())).toContain("its top is at the left");
  expect(await served(id, photos[0].photoId)).toBe(digest(file));
});

test.each([
  ["a HEIC", heicPhoto()],
  ["a photo with too many pixels for the API", phonePhoto({ width: 8160, height: 6120 })],
])("%s is evidence, and the model is told that it cannot see it", async (_name, file) => {
  const { id, photos } = await complain(file);
  expect(pictures()).toEqual([]);
  expect(textOf(shown())).toContain("Do not ask for it again");
  expect(await served(id, photos[0].photoId)).toBe(digest(file));
});

test("a request takes as many photos as fit, and the rest are named", async () => {
  const { photos } = await complain(...[1, 2, 3].map((more) => phonePhoto({ size: 3_400_000 + more })));
  expect(photos).toHaveLength(3);
  expect(pictures()).toHaveLength(2);
  expect(textOf(shown()).match(/you cannot see it/g)).toHaveLength(1);
});

test("the largest photo that a mail holds is served, exported, forked and erased whole", async () => {
  const file = phonePhoto({ width: 8160, height: 6120, size: 18_500_000 });
  const { id, email, photos } = await complain(file);
  const [{ photoId }] = photos;
  expect(await served(id, photoId)).toBe(digest(file));

  const lines = (await (await read(`/v1/customers/${email}/export`)).text()).trim().split("\n");
  const exported = JSON.parse(lines.find((line) => line.startsWith('{"type":"photo"')));
  expect(digest(Buffer.from(exported.data.base64, "base64"))).toBe(digest(file));

  const answer = await until(
    () => handrail.sent.mails.find(({ to }) => to.includes(email)),
    () => "the answer",
  );
  await handrail.post({ from: email, dmarc: "pass", text: "Any news?", to: answer.reply_to });
  const { seq } = (await handrail.settled(id)).findLast(({ author }) => author === "customer");
  const fork = await succeeded(staff.post("/v1/playground", { fork: { conversationId: id, seq } }));
  expect(await served(fork.id, photoId)).toBe(digest(file));

  await expect
    .poll(async () => (await staff.post(`/v1/customers/${email}/erase`)).status, { timeout: 15_000 })
    .toBe(200);
  for (const chat of [id, fork.id]) expect((await read(`/v1/photos/${chat}/${photoId}`)).status).toBe(404);
}, 60_000);
