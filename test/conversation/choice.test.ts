import { describe, expect, onTestFinished, test } from "vitest";
import { call, routeTo, text, textOf } from "../stand-ins/messages-api.ts";
import { everyRemedy, stockedMugs } from "../support/choices.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { sampleOrder } from "../support/orders.ts";
import { goingOn, lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const model = { route: () => routeTo("refunds"), respond: () => text("There you are.") };
const shop = useScriptedShop({ ...everyRemedy, model });
const usd = (minor) => ({ minor, currency: "USD" });
const api = () => shop.handrail.orderApi;
const staff = () => shop.handrail.staff;
const asking = (tool, { id }, reason = "damaged") =>
  call(tool, { order_id: id, items: [{ line_id: "L1", quantity: 1 }], reason });
const idsOn = (card) => card.options?.map(({ id }) => id);
const entriesOn = async ({ id }) => (await staff().ledger()).filter(({ orderId }) => orderId === id);
const confirmPath = ({ proposalId }) => `/proposals/${proposalId}/confirm`;

async function offered({
  tool = "process_refund",
  reason = "damaged",
  price = "20.00",
  before = (_) => {},
  says = [],
} = {}) {
  const { variant, lines } = stockedMugs(api(), price);
  const { order, chat } = await shop.customer({ lines });
  before(variant);
  shop.model.script(goingOn(asking(tool, order, reason)), ...says);
  const events = await chat.say("Please help with my mug");
  const cards = ofType(events, "proposal");
  expect(cards.length).toBeLessThan(2);
  return { order, chat, variant, events, card: cards[0], told: lastResults(shop.model.requests.at(-1))[0] };
}

async function pick(chat, card, option) {
  const after = (await chat.events()).at(-1).seq;
  await succeeded(chat.http.post(confirmPath(card), { option }));
  await chat.waitFor("turn_ended", { after });
  return chat.events(after);
}

describe("the card", () => {
  test("is the remedy that was asked for, with the others beside it, and a plain Confirm takes that one", async () => {
    const { order, chat, card, told } = await offered();
    expect(card).toMatchObject({ kind: "refund", amount: usd(2000) });
    expect(card.rows.choice.options).toMatchObject([
      { id: "refund", title: "Refund", amount: usd(2000), needs: ["No return needed"] },
      { id: "replace", title: "Replacement", amount: null, gives: "Sent again, free" },
      { id: "store_credit", title: "Store credit", amount: usd(2200), gives: "With a bonus of $2.00" },
    ]);
    expect(told.otherOptions).toMatchObject([{ option: "replace" }, { option: "store_credit", amount: "$22.00" }]);
    await chat.confirm();
    expect([await entriesOn(order), api().paidBack(order.id)]).toMatchObject([[{ kind: "refund" }], 2000]);
  });

  test("says which options need a review or a return, and replaces nothing that is unwanted", async () => {
    const overLimit = await offered({ price: "95.00" });
    expect(overLimit.card.options.map(({ needsReview }) => needsReview)).toEqual([false, false, true]);
    await pick(overLimit.chat, overLimit.card, "store_credit");
    const { handoff } = await staff().ticketOf(overLimit.chat.id);
    expect(handoff.recommendedAction.action).toMatchObject({ kind: "store_credit", amount: usd(10450) });

    const { card, chat, order } = await offered({ reason: "changed_mind" });
    expect(card.rows.choice.options).toMatchObject([
      { id: "refund", title: "Refund", needs: ["Send it back first"] },
      { id: "store_credit", title: "Store credit", needs: ["Send it back first"] },
    ]);
    await pick(chat, card, "store_credit");
    expect(await entriesOn(order)).toMatchObject([{ kind: "return", settlesAs: "store_credit" }]);
    expect(api().credits(order.id)).toEqual([]);
  });

  test.each([
    ["issue_store_credit", ["store_credit", "refund", "replace"]],
    ["replace_items", ["replace", "refund", "store_credit"]],
    ["start_return", ["return", "replace", "store_credit"]],
  ])("of %s has the money back on it", async (tool, ids) => {
    expect(idsOn((await offered({ tool })).card)).toEqual(ids);
  });

  test("leaves out a replacement that is out of stock", async () => {
    const { card } = await offered({ before: (variant) => Object.assign(variant, { available: false }) });
    expect(idsOn(card)).toEqual(["refund", "store_credit"]);
  });

  test.each([
    ["source", { source: {} }],
    ["policy", { policy: { ...everyRemedy.policy, actions: { store_credit: "off", replace: "off" } } }],
  ])("is the plain one where the %s lacks the others", async (_what, lacking) => {
    const handrail = await startHandrail({ ...everyRemedy, ...lacking, model });
    onTestFinished(handrail.close);
    const order = sampleOrder({ lines: stockedMugs(handrail.orderApi).lines });
    handrail.orderApi.orders.push(order);
    handrail.model.script(asking("process_refund", order));
    const [card] = ofType(await (await handrail.signedIn(order.email)).say("It broke"), "proposal");
    expect([card.kind, card.options, card.rows.choice]).toEqual(["refund", undefined, undefined]);
  });
});

describe("picking", () => {
  test("carries out just that option, and the model hears of it and may name its figures", async () => {
    const says = [text("You can have $20.00 back, or $22.00 in credit with a $2.00 bonus.")];
    const { order, chat, card, events } = await offered({ says });
    expect(ofType(events, "message").at(-1).text).toContain("$22.00");
    const after = await pick(chat, card, "store_credit");
    expect(ofType(after, "proposal_closed")).toMatchObject([{ state: "confirmed", option: "store_credit" }]);
    expect(ofType(after, "receipt")).toMatchObject([{ kind: "store_credit", amount: usd(2200) }]);
    expect([api().credits(order.id).length, api().paidBack(order.id)]).toEqual([1, 0]);
    await chat.say("What did I pick?");
    expect(textOf(shop.model.requests.at(-1).messages[0].content)).toMatch(
      /confirmed: store credit .*\$22\.00.* in place of the refund of \$20\.00/,
    );
  });

  test("in two tabs gives one remedy, and only the winner's repeat is accepted", async () => {
    const { order, chat, card } = await offered();
    const bodies = [{ option: "store_credit" }, { option: "replace" }];
    const tap = async (body) => (await chat.http.post(confirmPath(card), body)).status;
    const statuses = await Promise.all(bodies.map(tap));
    expect(statuses.toSorted()).toEqual([202, 409]);
    await chat.waitFor("receipt");
    expect([...(await Promise.all(bodies.map(tap))), await tap(undefined)]).toEqual([...statuses, 409]);
    expect(await entriesOn(order)).toMatchObject([{ kind: bodies[statuses.indexOf(202)].option }]);
  });

  test("in two chats gives one remedy", async () => {
    const { order, chat, card } = await offered();
    const other = await shop.handrail.signedIn(order.email);
    shop.model.script(asking("process_refund", order));
    const [second] = ofType(await other.say("It broke"), "proposal");
    await Promise.all([
      chat.http.post(confirmPath(card), { option: "replace" }),
      other.http.post(confirmPath(second), { option: "store_credit" }),
    ]);
    const isTold = async () =>
      (await Promise.all([chat.events(), other.events()])).flat().find(({ state }) => state === "stale");
    await until(isTold, () => "the loser to be told");
    expect(await entriesOn(order)).toHaveLength(1);
  });

  test("what the card does not have is refused, and leaves it open", async () => {
    const { order, chat, card } = await offered({ reason: "changed_mind" });
    for (const option of ["replace", "goodwill", "", 7]) {
      expect((await chat.http.post(confirmPath(card), { option })).status).toBe(422);
    }
    await pick(chat, card, "refund");
    expect(await entriesOn(order)).toMatchObject([{ kind: "return" }]);
  });

  test("a replacement that has sold out meanwhile brings a card with what is left", async () => {
    const { order, chat, card, variant } = await offered();
    variant.available = false;
    const after = await pick(chat, card, "replace");
    expect(ofType(after, "message")[0].text).toContain("out of stock");
    expect(ofType(after, "proposal").map(idsOn)).toEqual([["refund", "store_credit"]]);
    expect(await entriesOn(order)).toEqual([]);
    await chat.confirm();
    expect(api().paidBack(order.id)).toBe(2000);
  });

  test("credit whose bonus has changed needs a new Confirm, again beside the refund", async () => {
    const { order, chat, card } = await offered();
    await staff().changePolicy({ storeCredit: { bonusPercent: 5 } });
    onTestFinished(() => staff().changePolicy({ storeCredit: { bonusPercent: 10 } }));
    const [again] = ofType(await pick(chat, card, "store_credit"), "proposal");
    expect([again.amount, idsOn(again)]).toEqual([usd(2100), ["store_credit", "refund", "replace"]]);
    await pick(chat, again, "refund");
    expect([api().credits(order.id), api().paidBack(order.id)]).toEqual([[], 2000]);
  });

  test("leaves one case for the backtest, that of the picked option", async () => {
    const { order, chat, card } = await offered();
    await pick(chat, card, "store_credit");
    const { policy } = await succeeded(staff().get("/v1/policy"));
    const flips = async (changes) => {
      const { changed } = await succeeded(staff().post("/v1/policy/backtest", { policy: { ...policy, ...changes } }));
      return changed.filter(({ orderId }) => orderId === order.id).length;
    };
    expect(await flips({ mode: "approve_all" })).toBe(1);
    expect(await flips({ actions: { ...policy.actions, store_credit: "review" } })).toBe(1);
  });

  test("in the playground is simulated", async () => {
    const order = shop.addOrder({ lines: stockedMugs(api()).lines });
    const { id } = await succeeded(staff().post("/v1/playground", { email: order.email }));
    const path = `/v1/playground/${id}`;
    const next = (type) =>
      until(
        async () => ofType((await succeeded(staff().get(path))).events, type)[0],
        () => type,
      );
    shop.model.script(asking("process_refund", order));
    await succeeded(staff().post(`${path}/messages`, { id: crypto.randomUUID(), text: "It broke" }));
    const { proposalId } = await next("proposal");
    await succeeded(staff().post(`${path}/proposals/${proposalId}`, { answer: "confirm", option: "store_credit" }));
    expect(await next("receipt")).toMatchObject({ kind: "store_credit", amount: usd(2200) });
    expect(api().credits(order.id)).toEqual([]);
  });
});
