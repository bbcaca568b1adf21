import { expect, it } from "vitest";
import { packInputs, unpackInputs } from "../../schema/packed-inputs.ts";

const inputs = {
  kind: "refund",
  reason: "damaged",
  at: 1000,
  status: "delivered",
  deliveredAt: "2026-01-02",
  shippedAt: "2026-01-01",
  placedAt: "2025-12-31",
  untracked: false,
  country: "DE",
  disputed: false,
  flagged: false,
  hasPhoto: false,
  refusedReasons: ["other"],
  payback: "single",
  deliveryInDoubt: false,
  holds: [{ cause: "total_changed", paid: 5019, shown: 5973 }],
  digital: false,
  lineTags: [["sale"], []],
  quoted: false,
  amount: { minor: 1200, currency: "EUR" },
  itemsValue: null,
  refundedElsewhere: 300,
  source: { actions: ["cancel"], settlesExchanges: false, refundsUnshipped: true },
};

it("keeps the places that stored cases have", () => {
  const stored = `["refund","damaged",1000,"delivered","2026-01-02","2026-01-01",false,"DE",false,false,false,["other"],\
"single",false,[["sale"],[]],false,[1200,"EUR"],null,300,["cancel"],false,true]`;
  expect(packInputs(inputs).slice(0, stored.length - 1)).toBe(stored.slice(0, -1));
  expect(unpackInputs(stored)).toEqual({ ...inputs, placedAt: null, holds: [] });
});

it.each(Object.keys(inputs).filter((field) => inputs[field] === false))("keeps %s apart from the others", (field) => {
  const raised = { ...inputs, [field]: true };
  expect(unpackInputs(packInputs(raised))).toEqual(raised);
});
