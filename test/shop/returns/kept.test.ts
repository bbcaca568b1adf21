import { beforeEach, describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../support/clock.ts";
import { sharedOrderApi, staff } from "../ledger/harness.ts";
import { openReturn, RETURN_FIRST, toLines } from "./harness.ts";

const api = await sharedOrderApi();
const variant = (id, price) => ({ id, options: { Colour: id }, price, available: true });
beforeEach(() => {
  const variants = [
    variant("red", "30.00"),
    variant("blue", "30.00"),
    variant("gold", "35.00"),
    variant("grey", "26.00"),
  ];
  api.products = [{ id: "mug", name: "Mug", currency: "USD", variants }];
});
const sent = () => api.writes.filter(({ kind }) => kind === "replacements").map(({ body }) => body.lines);
const exchange = (variantId, actions) =>
  openReturn(api, {
    actions,
    request: { kind: "exchange", reason: undefined, lines: [{ id: "a", quantity: 2, variantId }] },
  });

test("a source with only refunds gets no write for a return, and pays it on arrival", async () => {
  const ledger = await openReturn(api, { actions: ["refund"] });
  await ledger.pass(HOUR);
  expect([ledger.entry, ledger.posts(), ledger.tickets()]).toMatchObject([{ status: "succeeded", kept: true }, [], []]);
  expect((await ledger.books()).available).toEqual([]);
  await ledger.receive({ b: 1 });
  await ledger.receive();
  expect([ledger.refunds(), ledger.states()]).toEqual([
    [4000, 6500],
    ["refunded", "done"],
  ]);
});

describe("an exchange that Handrail keeps", () => {
  test("sends each new unit as an old one comes, and pays back its share of the difference", async () => {
    const ledger = await exchange("grey", ["refund", "replace"]);
    expect([ledger.posts(), ledger.states()]).toEqual([[], ["open", "under_way"]]);
    await ledger.receive({ a: 1 }, { closeRest: true });
    expect([sent(), ledger.refunds()]).toEqual([[[{ id: "a", quantity: 1, variantId: "grey" }]], [400]]);
    expect([api.refunds()[0].lines, ledger.states()]).toEqual([[], ["refunded", "done"]]);
    expect(await ledger.books()).toMatchObject({ available: toLines({ a: 1, b: 1 }), remaining: { minor: 7000 } });
    expect(ledger.shop.ledger.list({ limit: 9 }).items.flatMap(({ refunded }) => refunded?.minor ?? [])).toEqual([400]);
    expect((await ledger.letters()).join()).toMatch(/sending you.*Mug → grey.*difference of \$4\.00/s);
  });

  test("tells staff what to send where the source cannot, and then pays the difference", async () => {
    const ledger = await exchange("grey", ["refund"]);
    await ledger.receive();
    const [ticket] = ledger.open();
    expect(ticket.handoff.recommendedAction.summary).toMatch(/^Send 2 × Mug as grey \(variant grey\)\..*\$8\.00/);
    expect((await ledger.shop.ticketWork.resolve(ticket.id, staff)).error.code).toBe("conflict");
    await ledger.shop.decisions.approve(ticket.id, staff, { reference: "Parcel 7" });
    expect(ledger.states()).toEqual(["received", "under_way"]);
    await ledger.pass(MINUTE);
    expect([ledger.refunds(), ledger.states(), ledger.open()]).toEqual([[800], ["refunded", "done"], []]);
  });

  test("sends nothing dearer until staff have collected the difference", async () => {
    const ledger = await exchange("gold", ["refund", "replace"]);
    await ledger.receive();
    const [{ id, handoff }] = ledger.open();
    expect([sent(), handoff.amount.minor]).toEqual([[], 1000]);
    expect(handoff.recommendedAction.summary).toContain("Collect the price difference of $10.00");
    await ledger.shop.decisions.approve(id, staff);
    expect([sent().length, ledger.refunds(), ledger.states()]).toEqual([1, [], ["refunded", "done"]]);
  });

  test("keeps a difference that the source refuses until staff have approved it", async () => {
    const ledger = await exchange("grey", ["refund", "replace"]);
    api.failWrites("pending", "refuse");
    await ledger.receive();
    api.writes[0].status = "succeeded";
    const [goods] = ledger.shop.ledger.list({ limit: 1 }).items;
    await ledger.shop.ledger.settle(goods.id, staff, { status: "succeeded", note: "It has left" });
    await ledger.pass(MINUTE);
    expect([ledger.refunds(), ledger.states()]).toEqual([[], ["received", "with_staff"]]);
    await ledger.shop.decisions.approve(ledger.open()[0].id, staff);
    expect([sent().length, ledger.refunds(), ledger.states()]).toEqual([1, [800], ["refunded", "done"]]);
  });

  test("offers staff a refund once the new variant is sold out, with no difference on top", async () => {
    const ledger = await exchange("grey", ["refund", "replace"]);
    api.products[0].variants[3].available = false;
    await ledger.receive();
    await ledger.shop.decisions.approve(ledger.open()[0].id, staff);
    await ledger.pass(HOUR);
    expect([sent(), ledger.refunds(), ledger.states()]).toEqual([[], [6000], ["refunded", "done"]]);
  });
});

describe("a return that settles as", () => {
  const actions = ["refund", "credit", "replace"];
  const policy = (refunds = {}) => ({
    actions: { store_credit: "automatic", replace: "automatic" },
    storeCredit: { bonusPercent: 10 },
    refunds: { rules: [{ ...RETURN_FIRST, returnPostage: { USD: "6.00" } }], ...refunds },
  });
  const credits = () => api.credits().map(({ body }) => body.amount);

  test("store credit gives each parcel its bonus, and no money", async () => {
    const ledger = await openReturn(api, { actions, policy: policy(), request: { kind: "store_credit" } });
    expect([ledger.entry.amount.minor, credits()]).toEqual([10890, []]);
    await ledger.receive({ a: 1 });
    await ledger.receive();
    expect([credits(), ledger.refunds(), ledger.states()]).toEqual([["26.40", "82.50"], [], ["refunded", "done"]]);
    expect((await ledger.letters()).join()).not.toContain("refund of");
  });

  test("store credit goes to staff when the caps have no room for its bonus", async () => {
    const ledger = await openReturn(api, { actions, policy: policy(), request: { kind: "store_credit" } });
    ledger.setPolicy({ refunds: { perDay: { USD: "5.00" } } });
    await ledger.receive();
    expect([credits(), ledger.open()[0].handoff.rootCause]).toEqual([[], expect.stringContaining("bonus of $9.90")]);
    await ledger.shop.decisions.approve(ledger.open()[0].id, staff);
    expect(credits()).toEqual(["108.90"]);
  });

  test("a replacement still goes out for a later parcel, after a sold-out one was refunded", async () => {
    const request = { kind: "replace", reason: "damaged", lines: toLines({ a: 2 }) };
    const ledger = await openReturn(api, { actions, policy: policy(), request });
    const [red] = api.products[0].variants;
    red.available = false;
    await ledger.receive({ a: 1 });
    await ledger.shop.decisions.approve(ledger.open()[0].id, staff);
    expect([sent(), ledger.refunds()]).toEqual([[], [3000]]);
    red.available = true;
    await ledger.receive();
    expect([sent(), ledger.refunds(), ledger.open()]).toEqual([[toLines({ a: 1 })], [3000], []]);
  });

  test("a replacement sends the units that came", async () => {
    const request = { kind: "replace", reason: "damaged", lines: toLines({ a: 2 }) };
    const ledger = await openReturn(api, { actions, policy: policy(), request });
    await ledger.receive({ a: 1 });
    expect([sent(), ledger.refunds(), ledger.states()]).toEqual([[toLines({ a: 1 })], [], ["open", "under_way"]]);
  });
});
