import { afterAll, describe, expect, test } from "vitest";
import { wordSteps } from "../../server/actions/step-wording.ts";
import { letter } from "../../server/outbox/letter.ts";
import { languages } from "../../server/texts/say.ts";
import { customersOf, mug, products, reply } from "../guided/customers.ts";
import { startEasyPost } from "../stand-ins/easypost.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { goingOn, lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const address = {
  name: "Sample Returns",
  line1: "9 Sample Avenue",
  city: "Albany",
  postalCode: "12207",
  country: "US",
};
const home = { ...address, name: "Sample Customer", line1: "1 Sample Street" };
const returns = { address, instructions: "Use the original box." };
const STEPS = /1 × Sample mug.*9 Sample Avenue.*Use the original box\..*You pay the postage.*Send it by \w+ \d+, 20/s;

const mailTo = (handrail, email) =>
  until(
    () => handrail.mail.mails.find(({ to, subject }) => to.includes(email) && subject.startsWith("How to")),
    () => "the steps' mail",
  );

describe("with a model", () => {
  const shop = useScriptedShop({ policy: { returns } });

  test("the tool, the receipt, the mail and a later chat give the same steps", async () => {
    const { order, chat } = await shop.customer();
    const items = [{ line_id: "L1", quantity: 1 }];
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(
      goingOn(call("start_return", { order_id: order.id, items, reason: "changed_mind" })),
      text("I am sorry that it does not suit."),
    );
    await chat.say("I want to return a mug");
    const [{ stepsOnceOpened }] = lastResults(shop.model.requests.at(-1));
    expect(stepsOnceOpened.join(" ")).toMatch(STEPS);

    await chat.confirm();
    expect((await mailTo(shop.handrail, order.email)).text).toMatch(STEPS);
    const receipts = ofType(await chat.events(), "receipt");
    expect(receipts.map(({ rows }) => JSON.stringify(rows.steps))).toEqual([expect.stringMatching(STEPS)]);

    const later = await shop.handrail.signedIn(order.email);
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(call("lookup_order", { order_id: order.id }), text("Here you are."));
    await later.say("Where do I send it?");
    expect(lastResults(shop.model.requests.at(-1))[0].requests).toMatchObject([{ steps: stepsOnceOpened }]);
  });
});

describe("in guided mode, with EasyPost", async () => {
  const easyPost = await startEasyPost();
  const handrail = await startHandrail({
    orderApi: { products },
    source: { settlesExchanges: true },
    config: { tracking: easyPost.config },
    policy: { returns },
  });
  afterAll(() => Promise.all([handrail.close(), easyPost.close()]));
  const customer = customersOf(handrail);

  test("a swap before shipping has no steps, and buys no label", async () => {
    const { chat } = await customer([{ status: "paid", address: home, lines: [mug()] }]);
    await chat.say("Exchange an item");
    await chat.tap("red");
    expect((await chat.last("proposal")).rows.next).not.toContain("back with us");
    await chat.confirm();
    const { status, steps } = await chat.last("receipt");
    expect([status, steps, easyPost.requests]).toEqual(["succeeded", undefined, []]);
  });

  test("an exchange's label reaches the receipt, the mail and the menu", async () => {
    const { chat, id } = await customer([{ address: home, lines: [mug()] }]);
    await chat.say("Exchange an item");
    await chat.tap("red");
    expect((await chat.last("proposal")).rows.next).toContain("once these are back with us");
    await chat.confirm();
    const mail = await mailTo(handrail, handrail.orderApi.orders.find((order) => order.id === id).email);
    const url = easyPost.shipments.bought()[0].postage_label.label_url;
    expect(mail.subject).toContain("How to exchange");
    expect(mail.text).toMatch(new RegExp(`9 Sample Avenue.*${url}.*We send your new items`, "s"));
    const { rows } = await chat.waitFor("receipt", { where: ({ steps }) => steps.label.state === "ready" });
    expect([rows.steps[1].link.url, rows.next]).toEqual([url, "We send your new items once these are back with us."]);
    expect(reply(await chat.say("Where is my refund?")).text).toContain(`[Open the label](${url})`);
  });
});

describe("in the playground, with EasyPost", async () => {
  const easyPost = await startEasyPost();
  afterAll(easyPost.close);
  const shop = useScriptedShop({ policy: { returns }, config: { tracking: easyPost.config } });

  test("a return shows its steps, and buys and mails nothing", async () => {
    const { staff, mail } = shop.handrail;
    const order = shop.addOrder({ address: home });
    const { id } = await succeeded(staff.post("/v1/playground", { email: order.email }));
    const events = async () => (await succeeded(staff.get(`/v1/playground/${id}`))).events;
    const next = (type) =>
      until(
        async () => {
          const all = await events();
          return all.at(-1).type === "turn_ended" && ofType(all, type)[0];
        },
        () => type,
      );
    const items = [{ line_id: "L1", quantity: 1 }];
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(call("start_return", { order_id: order.id, items, reason: "changed_mind" }));
    await succeeded(staff.post(`/v1/playground/${id}/messages`, { id: crypto.randomUUID(), text: "Return a mug" }));
    const { proposalId } = await next("proposal");
    await succeeded(staff.post(`/v1/playground/${id}/proposals/${proposalId}`, { answer: "confirm" }));
    expect((await next("receipt")).steps).toMatchObject({ address, label: null });
    expect([easyPost.requests, mail.mails]).toEqual([[], []]);
  });
});

describe("the wording", () => {
  const steps = {
    items: [{ name: "<b>Mug</b>", quantity: 1 }],
    address,
    instructions: null,
    sendBy: "2026-11-24",
    label: null,
    postage: "customer",
    deducted: null,
    tracking: null,
  };
  const deducted = { minor: 600, currency: "USD" };
  const label = { state: "ready", url: "https://example.com/label", carrier: "USPS" };

  test.each([
    [{}, "You pay the postage."],
    [{ postage: "shop" }, "We pay the postage. If you have no prepaid label from us, ask for a person"],
    [{ deducted }, /\$6.00.*If you have no prepaid label from us, ask for a person/],
    [{ label }, "The label costs you nothing."],
    [{ label, deducted }, /We take \$6.00 off what you get back, for return postage.$/],
    [{ label: { state: "failed" }, deducted }, /for return postage.$/],
  ])("says who pays with %j", (changes, sentence) => {
    expect(wordSteps("en", "1", { ...steps, ...changes }).at(-2).text).toMatch(sentence);
  });

  test.each(Object.keys(languages))("fills in every value in %s, and keeps a name as text in the mail", (locale) => {
    const mail = letter(locale, "", [{ steps: wordSteps(locale, "1", { ...steps, label, deducted }) }]);
    expect(mail.text).not.toMatch(/[{}]|undefined/);
    expect(mail.html).toContain("&lt;b&gt;Mug");
  });
});
