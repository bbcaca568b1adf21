import { sampleLine, sampleOrder } from "../support/orders.ts";
import type { Dice } from "./dice.ts";

export const CUSTOMERS = ["sample.a@example.com", "sample.b@example.com", "sample.c@example.com"];

/** Where an order goes when the shop changes its email. Nobody chats from it. */
export const OTHER_EMAIL = "sample.moved@example.com";

function member(name: string, role: "owner" | "agent", dollars: string | null) {
  return { id: name, name, email: null, role, approvalLimit: dollars === null ? null : { USD: dollars } };
}

export type Member = ReturnType<typeof member>;
export const OWNER = member("Sample Owner", "owner", null);
export const STAFF = [
  OWNER,
  member("Sample Agent A", "agent", null),
  member("Sample Agent B", "agent", "45.00"),
  member("Sample Agent C", "agent", "10.00"),
];

export const cents = (amount: unknown): number => Math.round(Number(amount ?? 0) * 100);

/** In cents, and low enough that a run meets each of them. */
export const CAPS = { order: 6000, customer: 9000, customerDays: 3, day: 14_000 };

/** Stands in every order's lines and address, and nowhere else. It names the owner by their place in `CUSTOMERS`. */
export const OWNER_MARK = /private-to-(\d)/g;

export const PRODUCT = {
  id: "P1",
  name: "Sample mug",
  variants: [
    { id: "V1", options: { colour: "white" }, price: "20.00", available: true },
    { id: "V2", options: { colour: "blue" }, price: "20.00", available: true },
    { id: "V3", options: { colour: "gold" }, price: "26.00", available: true },
    { id: "V4", options: { colour: "red" }, price: "20.00", available: false },
  ],
};

export function sampleAddress(line1: string) {
  return {
    name: "Sample Customer",
    line1,
    line2: "",
    city: "Albany",
    region: "NY",
    postalCode: "12207",
    country: "US",
  };
}

export function randomOrder(dice: Dice, id: number, owner: number, now: number) {
  const mark = `private-to-${owner}`;
  const lines = [
    sampleLine({ name: `Mug ${mark}`, quantity: 1 + dice.below(3), productId: "P1", variantId: "V1" }),
    sampleLine({
      id: "L2",
      name: `Teapot ${mark}`,
      quantity: 1 + dice.below(2),
      price: dice.pick(["9.99", "35.00"]),
      tax: dice.pick(["0.00", "1.37"]),
      discount: dice.pick(["0.00", "2.50"]),
      tags: dice.percent(30) ? ["final-sale"] : [],
    }),
  ];
  const status = dice.pick(["delivered", "delivered", "delivered", "delivered", "paid", "paid", "shipped"]);
  const amounts = { shipping: dice.pick(["0.00", "4.95"]), discount: dice.pick(["0.00", "3.33"]) };
  const address = sampleAddress(`1 ${mark} Street`);
  return sampleOrder({ id: String(id), email: CUSTOMERS[owner], status, lines, address, ...amounts }, now);
}
