import { expect, test } from "vitest";
import { storedEventSchema } from "../../schema/domain/events.ts";
import { writeStatusSchema } from "../../schema/domain/order.ts";
import { withRows } from "../../server/actions/cards.ts";
import { BUILT_IN_KINDS } from "../../server/actions/traits.ts";
import { languages, say } from "../../server/texts/say.ts";

const usd = (minor: number) => ({ minor, currency: "USD" });
const at = "2026-03-02T15:04:00.000Z";
const kettles = { id: "L1", name: "Kettle", quantity: 2, amount: usd(9600) };
const statuses = writeStatusSchema.options;

/** Through the published schema, so that a row that it does not describe is lost. */
function rowsOf(fields, locale = "en") {
  const event = { seq: 1, at, proposalId: "p", kind: "refund", orderId: "1001", amount: usd(9600), ...fields };
  const sent = storedEventSchema.parse(withRows(event, locale));
  return "rows" in sent ? sent.rows : null;
}

const offer = { needsReview: false, lines: [kettles], shipping: null, address: null, explanation: "", expiresAt: at };
const proposal = (fields) => rowsOf({ type: "proposal", ...offer, ...fields });
const receipt = (fields, locale?) => rowsOf({ type: "receipt", entryId: "e", status: "succeeded", ...fields }, locale);

test("a refund's card prices its items and shipping, and says where each share goes", () => {
  const payments = [{ id: "a", method: "gift_card", amount: usd(10_100) }];
  expect(proposal({ shipping: usd(500), amount: usd(10_100), payments })).toEqual({
    icon: "back",
    title: "Refund",
    items: [
      { text: "2 × Kettle", amount: usd(9600) },
      { text: "Shipping", amount: usd(500) },
    ],
    details: [],
    total: { text: "You get back", amount: usd(10_100) },
    shares: [{ text: "To your gift card", amount: usd(10_100) }],
    next: "The money goes back the way you paid.",
    confirm: "Confirm refund",
    announcement: "Confirm refund",
  });
});

test("a card that staff must approve promises nothing", () => {
  expect(proposal({ needsReview: true })).toMatchObject({
    total: { text: "Amount requested" },
    next: "Confirming sends this request to a person on our team, who decides.",
    confirm: "Confirm request",
  });
});

test.each([
  [500, "You pay"],
  [0, "Price difference"],
  [-500, "You get back"],
])("an exchange with a difference of %i says “%s”, and prices no item", (minor, text) => {
  const exchange = { kind: "exchange", amount: usd(minor) };
  const total = { text, amount: usd(Math.abs(minor)) };
  expect(proposal({ ...exchange, lines: [{ ...kettles, variantName: "Blue" }] })).toMatchObject({
    items: [{ text: "2 × Kettle", note: "Exchange for Blue", amount: null }],
    total,
  });
  const settled = minor < 0 ? { ...total, text: "Still to be paid to you" } : total;
  expect(receipt(exchange)).toMatchObject({ amount: null, total: settled, due: minor !== 0 });
  expect(receipt({ ...exchange, status: "failed" })).toMatchObject({ amount: null, total: null });
});

test("only money that has gone back stands beside a receipt's title, and the rest is marked as due", () => {
  const cases = BUILT_IN_KINDS.flatMap((kind) =>
    ["succeeded", "pending", "unknown"].map((status) => ({ kind, status })),
  );
  const paid = cases.filter(
    (fields) => fields.kind !== "replace" && fields.kind !== "change_address" && !receipt(fields).due,
  );
  expect(paid.map(({ kind, status }) => `${kind} ${status}`)).toEqual(
    ["refund", "store_credit", "goodwill", "remove_items", "cancel", "price_adjustment"].map(
      (kind) => `${kind} succeeded`,
    ),
  );
  expect(receipt({ status: "pending" })).toMatchObject({ amount: null, total: { text: "Still to be paid to you" } });
  expect(receipt({ kind: "return" })).toMatchObject({
    amount: null,
    total: { text: "Refund once the items arrive", amount: usd(9600) },
  });
});

test("the receipt for cancelling an unpaid order says that no money goes back", () => {
  expect(receipt({ kind: "cancel", amount: null })).toMatchObject({
    next: "The order will not be shipped. Nothing has been paid for it, so no money goes back.",
  });
  expect(receipt({ kind: "cancel" }).next).toContain("Anything you paid goes back");
});

test.each(Object.keys(languages))("in %s each status of each kind has a title of its own", (locale) => {
  const titles = BUILT_IN_KINDS.flatMap((kind) => statuses.map((status) => receipt({ kind, status }, locale).title));
  expect(new Set(titles).size).toBe(titles.length);
});

test.each([
  ["on a receipt", (status) => receipt({ status }).title],
  ["in guided mode", (status) => say("en", `guided.refundStatus.${status}`)],
])("each status of a refund has its own wording %s, and only success says issued", (_, wording) => {
  expect(new Set(statuses.map(wording)).size).toBe(statuses.length);
  expect(statuses.filter((status) => wording(status).includes("issued"))).toEqual(["succeeded"]);
});
