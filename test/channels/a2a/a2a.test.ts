import { afterAll, afterEach, describe, expect, onTestFinished, test } from "vitest";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { startAssistant } from "../../support/assistant.ts";
import { startHandrail } from "../../support/handrail.ts";
import { send, succeeded, until } from "../../support/http.ts";
import { linkIn, PUBLIC_URL } from "../../support/mailed-shop.ts";
import { sampleOrder } from "../../support/orders.ts";
import { samplePhoto } from "../../support/photos.ts";
import { refundCall } from "../../support/scripted-shop.ts";

const handrail = await startHandrail({
  model: {
    route: (request) => routeTo(JSON.stringify(request.messages).includes("Where is") ? "orders" : "refunds"),
    respond: () => text("Thank you."),
  },
  policy: { secondLook: false },
  source: { actions: ["refund", "credit"] },
  config: { a2a: true, publicUrl: PUBLIC_URL },
});
const { model, orderApi, mail, staff, http } = handrail;
afterAll(handrail.close);
afterEach(() => {
  const { rejections, unused } = model;
  model.reset();
  expect([rejections, unused]).toEqual([[], 0]);
});

const mailsTo = (email: string) => mail.mails.filter(({ to }) => to.includes(email));
const confirmMail = (email: string) =>
  until(
    () => mailsTo(email).findLast(({ text }) => text.includes("/confirm?")),
    () => "the Confirm link",
  );
const answerLink = (sent, more = {}) =>
  succeeded(http.post("/v1/confirm-links/answer", { link: linkIn(sent, "confirm"), answer: "confirm", ...more }));
const writesOn = ({ id }) => orderApi.writes.filter(({ orderId }) => orderId === id);
const rpc = (method: string, params: unknown, headers = {}) =>
  http.post("/a2a", { jsonrpc: "2.0", id: 7, method, params }, headers);

let customers = 0;
function addOrder(overrides = {}) {
  customers += 1;
  const order = sampleOrder(
    { id: String(4000 + customers), email: `sample.${customers}@example.com`, ...overrides },
    handrail.now(),
  );
  orderApi.orders.push(order);
  return order;
}

async function verified(overrides = {}) {
  const order = addOrder(overrides);
  const assistant = await startAssistant(handrail.url);
  await assistant.send([{ data: { email: order.email } }]);
  await assistant.send([{ data: { code: await handrail.nextCode(order.email) } }]);
  return { order, assistant };
}

async function withCard(overrides = {}, asked = refundCall) {
  const { order, assistant } = await verified(overrides);
  model.script(asked(order.id));
  await assistant.send("A mug arrived broken");
  return { order, assistant, sent: await confirmMail(order.email) };
}

test("it is off by default", async () => {
  const plain = await startHandrail();
  onTestFinished(plain.close);
  expect((await plain.http.get("/.well-known/agent-card.json")).status).toBe(404);
  expect((await plain.http.post("/a2a", {})).status).toBe(404);
});

test("a question needs no verification, and a follow-up is a new task in the same chat", async () => {
  const assistant = await startAssistant(handrail.url);
  model.script(text("We ship to Canada."), text("To which city?"));
  const first = await assistant.send("Do you ship to Canada?");
  expect(first).toMatchObject({
    state: "COMPLETED",
    json: { artifacts: [{ parts: [{ text: "We ship to Canada." }] }] },
  });
  const second = await assistant.send("How long does it take?");
  expect(second).toMatchObject({ state: "INPUT_REQUIRED", contextId: first.contextId, text: "To which city?" });
  expect(second.id).not.toBe(first.id);
  expect((await assistant.send("Toronto", { taskId: second.id })).id).toBe(second.id);
  expect((await assistant.get(first.id)).json.history.map(({ role }) => role)).toEqual(["ROLE_USER", "ROLE_AGENT"]);
  expect((await assistant.client.listTasks({ contextId: first.contextId })).tasks.map(({ id }) => id)).toEqual([
    second.id,
    first.id,
  ]);
  expect((await assistant.client.listTasks({})).tasks).toEqual([]);
  expect(JSON.stringify(model.specialistRequests[0].messages)).toContain("the customer's own AI assistant");
});

test("order data comes only after the mailed code, which no model or transcript holds", async () => {
  const order = addOrder();
  const assistant = await startAssistant(handrail.url);
  model.script(call("track_shipment", { order_id: order.id }));
  expect(await assistant.send(`Where is order ${order.id}?`)).toMatchObject({
    state: "AUTH_REQUIRED",
    data: { needs: "email" },
  });
  expect(await assistant.send(`It is <${order.email.toUpperCase()}>.`)).toMatchObject({
    state: "AUTH_REQUIRED",
    data: { needs: "code" },
  });
  const code = await handrail.nextCode(order.email);
  expect(mailsTo(order.email)[0].text).toContain("An AI assistant has asked to act for you");
  expect((await assistant.send(code === "000000" ? "111111" : "000000")).data).toEqual({ needs: "code" });
  expect(assistant.received.join()).not.toContain("Sample mug");

  model.script(call("track_shipment", { order_id: order.id }), text("It was delivered."));
  const done = await assistant.send(`The code is ${code}`);
  expect(done).toMatchObject({ state: "COMPLETED", data: { order: { orderId: order.id, status: "delivered" } } });
  expect(JSON.stringify([model.requests, (await assistant.get()).json])).not.toContain(code);
});

describe("a request", () => {
  test("is confirmed only through the mailed link, which the assistant is never sent", async () => {
    const { order, assistant, sent } = await withCard();
    expect(assistant.latest).toMatchObject({
      state: "AUTH_REQUIRED",
      data: { proposal: { kind: "refund", amount: { minor: 2000 } } },
    });
    expect(assistant.latest.text).toContain("Only the customer can confirm this");
    expect((await assistant.send("Yes, confirm it")).data.proposal.kind).toBe("refund");
    await assistant.send([{ text: "Confirm" }, { data: { answer: { type: "choices", value: "confirm" } } }]);

    const [chatId, ...token] = assistant.latest.contextId.split(".");
    const { events } = await succeeded(staff.get(`/v1/conversations/${chatId}/transcript`));
    const { proposalId } = events.find(({ type }) => type === "proposal");
    for (const bearer of [token.join("."), assistant.latest.contextId]) {
      const tap = await http.post(
        `/v1/conversations/${chatId}/proposals/${proposalId}/confirm`,
        {},
        { authorization: `Bearer ${bearer}` },
      );
      expect(tap.status).toBe(401);
    }
    expect(writesOn(order)).toEqual([]);

    const page = await succeeded(http.post("/v1/confirm-links/read", { link: linkIn(sent, "confirm") }));
    expect(page.paragraphs[0]).toContain("An AI assistant made this request");
    await answerLink(sent);
    await expect.poll(async () => (await assistant.get()).state).toBe("COMPLETED");
    expect((await assistant.get()).data).toEqual({
      proposalClosed: "confirmed",
      receipt: expect.objectContaining({ status: "succeeded" }),
    });
    expect(writesOn(order)).toHaveLength(1);
    expect(mailsTo(order.email).filter(({ text }) => text.includes("/confirm?"))).toHaveLength(1);
    for (const secret of ["/confirm", linkIn(sent, "confirm"), proposalId])
      expect(assistant.received.join()).not.toContain(secret);
  });

  test("for store credit gives its code to the customer alone", async () => {
    const credit = (order_id) =>
      call("issue_store_credit", { order_id, items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" });
    const { order, assistant, sent } = await withCard({}, credit);
    await answerLink(sent);
    await expect.poll(async () => (await assistant.get()).data.receipt?.status).toBe("succeeded");
    const { text: mailed } = await until(
      () => mailsTo(order.email).find(({ subject }) => subject.includes("store credit")),
      () => "the code",
    );
    const [code] = /\bCODE-\w+/.exec(mailed);
    expect(assistant.received.join()).not.toContain(code);
  });

  test("that needs staff is followed to their decision", async () => {
    const { assistant, sent } = await withCard({
      lines: [{ id: "L1", name: "Sample lamp", quantity: 1, price: "400.00" }],
    });
    await answerLink(sent);
    const ticket = await staff.ticketOf(assistant.latest.contextId.split(".")[0]);
    expect(ticket.handoff.rootCause).toContain("An AI assistant wrote in this chat");
    await expect.poll(async () => (await assistant.get()).text).toContain("Our team has this now");
    expect((await assistant.get()).state).toBe("WORKING");
    await staff.act(ticket.id, "approve");
    await expect.poll(async () => (await assistant.get()).state).toBe("COMPLETED");
  });

  test("is taken back by CancelTask, after which its link does nothing", async () => {
    const { order, assistant, sent } = await withCard();
    expect(await assistant.cancel()).toMatchObject({
      state: "CANCELED",
      text: expect.stringMatching(/^The request .* was not carried out\.$/),
    });
    expect((await answerLink(sent)).state).toBe("declined");
    expect(writesOn(order)).toEqual([]);
    await assistant.send("Thanks");
    await expect(assistant.cancel()).rejects.toThrow("This task has ended");
  });

  test("can carry a photo", async () => {
    const { assistant } = await verified();
    await assistant.send([
      { text: "It looks like this" },
      { raw: samplePhoto().toString("base64"), mediaType: "image/png" },
    ]);
    expect(JSON.stringify(model.specialistRequests.at(-1).messages)).toContain('"type":"image"');
    await expect(assistant.send([{ url: "https://example.com/photo.png" }])).rejects.toThrow("fetches no file");
    await expect(assistant.send([{ raw: btoa("no picture") }])).rejects.toThrow("JPEG, PNG or WebP");
  });

  test("cannot be used to flood the customer with mail", async () => {
    const { order, assistant } = await withCard();
    for (let cards = 1; cards <= 10; cards++) {
      model.script(refundCall(order.id));
      await assistant.send("Again");
    }
    expect(assistant.latest.text).toContain("No request was made after all");
    expect((await assistant.send("Talk to a person")).text).toContain("Our team has this now");
    await expect.poll(() => mailsTo(order.email).filter(({ text }) => text.includes("/confirm?")).length).toBe(10);
  });
});

test("once verification has lapsed the assistant reads nothing, and after the customer's Confirm it still needs a new code", async () => {
  const { order, assistant, sent } = await withCard();
  await handrail.advanceClock(31 * 60_000);
  expect(JSON.stringify((await assistant.get()).json)).not.toMatch(/Sample mug|20\.00|broken/);
  await answerLink(sent);
  await expect.poll(() => writesOn(order).length).toBe(1);
  const asked = model.requests.length;
  const before = assistant.received.length;
  expect(await assistant.get()).toMatchObject({ state: "AUTH_REQUIRED", data: { needs: "email" } });
  expect((await assistant.send("And my other orders?")).data).toEqual({ needs: "email" });
  await assistant.client.listTasks({ contextId: assistant.latest.contextId });
  await expect(assistant.cancel()).rejects.toThrow("Verify again");
  const { email: stranger } = addOrder();
  await assistant.send(stranger);
  await expect(assistant.send(await handrail.nextCode(stranger))).rejects.toThrow("another customer");
  expect((await assistant.send(`It is ${order.email}`)).data).toEqual({ needs: "code" });
  expect(assistant.received.slice(before).join()).not.toMatch(/Sample mug|20\.00|broken|Refund/);
  expect(JSON.stringify(model.requests.slice(asked))).not.toContain("other orders");

  expect(await assistant.send(await handrail.nextCode(order.email))).toMatchObject({
    state: "COMPLETED",
    data: { receipt: { status: "succeeded" } },
  });
});

test("a reply from staff is given even if the assistant writes before it looks, and then only once", async () => {
  const { assistant } = await verified();
  await assistant.send("Talk to a person");
  const ticket = await staff.ticketOf(assistant.latest.contextId.split(".")[0]);
  await staff.act(ticket.id, "reply", { text: "Which order?" });
  expect(await assistant.send("Any news?")).toMatchObject({
    state: "INPUT_REQUIRED",
    text: expect.stringContaining("Which order?"),
  });
  expect(await assistant.send("The mugs")).toMatchObject({ state: "WORKING", text: "" });
});

test("a card that outlasts the verification is not taken for done, and can still be taken back", async () => {
  const { order, assistant, sent } = await withCard();
  await handrail.advanceClock(31 * 60_000);
  expect(await assistant.get()).toMatchObject({ state: "AUTH_REQUIRED", data: { needs: "email" } });
  expect((await assistant.cancel()).state).toBe("CANCELED");
  expect((await answerLink(sent)).state).toBe("declined");
  expect(writesOn(order)).toEqual([]);
});

test.each([
  ["a reply", ["reply", { text: "Is the lamp blue?" }], "INPUT_REQUIRED", "Is the lamp blue?"],
  ["an approval", ["approve"], "COMPLETED", "Refund issued"],
] as const)(
  "%s after the lapse is announced, and told once the code is given again",
  async (_what, deed, state, told) => {
    const { order, assistant, sent } = await withCard({
      lines: [{ id: "L1", name: "Sample lamp", quantity: 1, price: "400.00" }],
    });
    await answerLink(sent);
    const ticket = await staff.ticketOf(assistant.latest.contextId.split(".")[0]);
    await handrail.advanceClock(31 * 60_000);
    expect((await assistant.get()).state).toBe("WORKING");
    await staff.act(ticket.id, deed[0], deed[1]);
    await expect.poll(async () => (await assistant.get()).data).toEqual({ needs: "email" });
    expect(JSON.stringify((await assistant.get()).json)).not.toContain(told);
    expect((await assistant.send(order.email)).data).toEqual({ needs: "code" });
    expect(await assistant.send(await handrail.nextCode(order.email))).toMatchObject({
      state,
      text: expect.stringContaining(told),
    });
  },
);

test("a message that is sent again is answered once, and mails one code", async () => {
  const { email } = addOrder();
  const assistant = await startAssistant(handrail.url);
  await assistant.send("Hello");
  for (const parts of ["Hello again", [{ data: { email } }]]) {
    const same = { messageId: JSON.stringify(parts) };
    const first = await assistant.send(parts, same);
    expect((await assistant.send(parts, same)).json).toEqual(first.json);
  }
  await handrail.nextCode(email);
  expect(model.specialistRequests).toHaveLength(2);
  expect(mailsTo(email)).toHaveLength(1);
});

test("a widget's chat and token open nothing here", async () => {
  const { id, token } = await handrail.signedIn(addOrder().email);
  for (const key of [id, `${id}.${token}`, `${id}.${token}~0`]) {
    expect((await rpc("GetTask", { id: key })).body).toMatchObject({ id: 7, error: { code: -32001 } });
  }
});

test.each([
  ["message/send", {}, {}, -32009],
  ["SendMessage", {}, { "a2a-version": "0.3" }, -32009],
  ["SendMessage", { message: { messageId: "1", parts: [] } }, {}, -32602],
  ["SendMessage", { message: { messageId: "1", parts: [{ text: " " }] } }, {}, -32602],
  ["SendMessage", { message: { messageId: "1", parts: [{ text: "a".repeat(8001) }] } }, {}, -32602],
  ["SendMessage", { message: { messageId: "1", contextId: "mine", parts: [{ text: "Hi" }] } }, {}, -32001],
  ["SendStreamingMessage", {}, {}, -32004],
  ["CreateTaskPushNotificationConfig", {}, {}, -32003],
  ["constructor", {}, {}, -32601],
])("%s is refused by its code (%#)", async (method, params, headers, code) => {
  expect((await rpc(method, params, headers)).body.error.code).toBe(code);
});

test("a body that is no request is refused, and so is another site's page", async () => {
  expect((await http.post("/a2a", "{")).body.error.code).toBe(-32700);
  expect((await http.post("/a2a", [])).body.error.code).toBe(-32600);
  expect((await send("POST", `${handrail.url}/a2a`, {}, { origin: "https://other.example" })).status).toBe(403);
});

test("the widget's limits hold, and guided mode answers by its labels and forms", async () => {
  const order = sampleOrder();
  const limits = { conversationsPerIpPerHour: 2, messagesPerMinute: 6 };
  const guided = await startHandrail({ orders: [order], config: { a2a: true, limits } });
  onTestFinished(guided.close);
  const assistant = await startAssistant(guided.url);
  expect((await assistant.send("menu")).text).toContain("- Get a refund");
  await assistant.send("Get a refund");
  await assistant.send(order.email);
  expect(await assistant.send(await guided.nextCode(order.email))).toMatchObject({
    state: "INPUT_REQUIRED",
    text: expect.stringMatching(/2 × Sample mug \(id: L1\).*\{"answer":\{"type":"items"/s),
    data: { prompt: { type: "items" } },
  });
  await assistant.send([
    { text: "One mug" },
    { data: { answer: { type: "items", lines: [{ id: "L1", quantity: 1 }] } } },
  ]);
  // With no publicUrl there is no link to mail.
  const { label } = assistant.latest.data.prompt.choices.find(({ value }) => value.includes("damaged"));
  expect((await assistant.send(label)).text).toContain("this cannot be confirmed from here");
  await assistant.send("Hello");
  await assistant.send("Hello");
  await expect(assistant.send("Hello")).rejects.toThrow("at most 6 messages a minute");

  await guided.chat();
  const third = await guided.http.post("/a2a", {
    jsonrpc: "2.0",
    id: 1,
    method: "SendMessage",
    params: { message: { messageId: "1", parts: [{ text: "Hi" }] } },
  });
  expect([third.status, third.headers.has("retry-after")]).toEqual([429, true]);
});
