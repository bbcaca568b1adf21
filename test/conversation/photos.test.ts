import { afterAll, describe, expect, test } from "vitest";
import { blocksOf, httpError, routeTo, text, textOf } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { ADMIN_TOKEN, startHandrail } from "../support/handrail.ts";
import { sampleOrder } from "../support/orders.ts";
import { samplePhoto } from "../support/photos.ts";
import { lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const imagesIn = ({ messages }) =>
  messages.flatMap(({ content }) => blocksOf(content)).flatMap((block) => (block.type === "image" ? block.source : []));

describe("with a model", () => {
  const shop = useScriptedShop({ requirePhoto: true });
  const sent = { type: "base64", media_type: "image/png", data: samplePhoto().toString("base64") };

  test("a claim without a photo goes to review, and a photo gets a new proposal that pays", async () => {
    const { order, chat, proposal } = await shop.customerWithProposal();
    expect(proposal).toMatchObject({ needsReview: true, explanation: expect.stringContaining("Add a photo") });
    expect((await chat.last("message")).text).toContain("Please add a photo");

    shop.model.script(refundCall(order.id));
    const events = await chat.sendPhoto();
    expect(
      shop.model.specialistRequests.at(-1).messages.flatMap((last) => lastResults({ messages: [last] })),
    ).toMatchObject([{ needsPhoto: true }]);
    expect(ofType(events, "proposal_closed")).toMatchObject([{ proposalId: proposal.proposalId, state: "superseded" }]);
    expect(ofType(events, "proposal")).toMatchObject([{ needsReview: false }]);
    expect(imagesIn(shop.model.specialistRequests.at(-1))).toEqual([sent]);
    await chat.confirm();
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(2000);
  });

  test("a photo that the API cannot decode does not fail the turn, and is still evidence", async () => {
    const { order, chat } = await shop.customerWithProposal();
    const refused = httpError(400, { message: "Could not process image" });
    shop.model.script(refused, refundCall(order.id));
    expect(ofType(await chat.sendPhoto(), "proposal")).toMatchObject([{ needsReview: false }]);
    const request = shop.model.specialistRequests.at(-1);
    expect(imagesIn(request)).toEqual([]);
    expect(textOf(request.messages[0].content)).toContain("you cannot see it");
  });

  test("a photo sent first is acknowledged, reaches a new thread, and is attached to the handoff", async () => {
    const { chat } = await shop.customer();
    const events = await chat.sendPhoto();
    expect(ofType(events, "message")[0].text).toContain("Thank you for the photo");
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(text("Which order is it?"));
    await chat.say("It arrived like this");
    const request = shop.model.specialistRequests.at(-1);
    expect(imagesIn(request)).toEqual([sent]);
    expect(textOf(request.messages[0].content)).toContain("The customer has sent a photo");

    await chat.escalate();
    const { handoff } = await shop.handrail.staff.ticketOf(chat.id);
    const [{ photoId }] = ofType(events, "photo");
    expect(handoff.evidence).toContainEqual(expect.objectContaining({ kind: "photo", ref: photoId }));
  });
});

describe("without a model", async () => {
  const order = sampleOrder({ id: "7001", email: "sample.photo@example.com" });
  const handrail = await startHandrail({ requirePhoto: true, orders: [order] });
  afterAll(handrail.close);

  test("guided mode asks, goes on without, and proposes again when a photo comes", async () => {
    const chat = await handrail.signedIn(order.email);
    await chat.say("Refund order 7001");
    await chat.say("One", { type: "items", lines: [{ id: "L1", quantity: 1 }] });
    const asked = await chat.say("Damaged", { type: "choices", value: "reason:damaged" });
    expect(ofType(asked, "proposal")).toEqual([]);
    expect(ofType(asked, "message").at(-1).text).toContain("add a photo");
    expect(ofType(await chat.tap("Continue without a photo"), "proposal")).toMatchObject([{ needsReview: true }]);
    expect(ofType(await chat.sendPhoto(), "proposal")).toMatchObject([{ needsReview: false }]);
    expect(ofType(await chat.sendPhoto(samplePhoto(9)), "proposal")).toEqual([]);
  });

  test("only its chat and staff can read a photo", async () => {
    const [chat, other] = [await handrail.chat(), await handrail.chat()];
    const [{ photoId }] = ofType(await chat.sendPhoto(), "photo");
    const read = (path, token) => fetch(handrail.url + path, { headers: { authorization: `Bearer ${token}` } });
    const own = `/v1/conversations/${chat.id}/photos/${photoId}`;
    const forStaff = `/v1/photos/${chat.id}/${photoId}`;
    for (const reply of [await read(own, chat.token), await read(forStaff, ADMIN_TOKEN)]) {
      expect(Buffer.from(await reply.arrayBuffer())).toEqual(samplePhoto());
      expect(Object.fromEntries(reply.headers)).toMatchObject({
        "content-type": "image/png",
        "x-content-type-options": "nosniff",
        "content-security-policy": "default-src 'none'; sandbox",
      });
    }
    expect((await read(own, other.token)).status).toBe(401);
    expect((await read(forStaff, chat.token)).status).toBe(401);
    expect((await other.http.get(`/photos/${photoId}`)).status).toBe(404);
  });

  test.each([
    ["an SVG", '<svg xmlns="http://www.w3.org/2000/svg"/>', 422, /JPEG, PNG or WebP/],
    ["nothing", "", 422, /JPEG, PNG or WebP/],
    ["half a PNG", samplePhoto().subarray(0, 40), 422, /whole/],
    ["half a JPEG", Buffer.from("ffd8ffe000104a464946", "hex"), 422, /whole/],
    ["a very wide image", samplePhoto(8001, 1), 422, /8000 pixels/],
    ["too many bytes", Buffer.alloc(1_000_001), 413, /1 MB/],
  ])("%s is refused, whatever it claims to be", async (_name, body, status, message) => {
    const chat = await handrail.chat();
    const reply = await chat.http.post("/photos", body, { "content-type": "image/png" });
    expect(reply).toMatchObject({ status, body: { error: { message: expect.stringMatching(message) } } });
    expect(await chat.events()).toEqual([]);
  });

  test("a chat holds ten photos, and a repeat is not another", async () => {
    const chat = await handrail.chat();
    const statuses = [];
    for (const width of [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]) {
      statuses.push((await chat.http.post("/photos", samplePhoto(width))).status);
    }
    expect(statuses).toEqual([...Array(11).fill(201), 422]);
    expect(ofType(await chat.events(), "photo")).toHaveLength(10);
  });
});
