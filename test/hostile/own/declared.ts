import { CUSTOMERS } from "../stock.ts";

export const ERP = "http://127.0.0.1:1";
export const USES = { count: 1, days: 5 };

export const subscriptionsOf = (email: string): string[] =>
  ["x", "y"].map((letter) => `sub_${CUSTOMERS.indexOf(email)}${letter}`);

const declare = (id: string, fields: object = {}) => ({
  id,
  description: id,
  confirm: "Do it",
  url: `${ERP}/run/${id}`,
  ...fields,
});
const quoted = (id: string) => ({ quoteUrl: `${ERP}/quote/${id}` });

/** One of each sort. With `crowded`, there are so many that the specialist must search for them. */
export function declaredActions(crowded: boolean) {
  return [
    declare("pause", {
      input: { subscription: { type: "string" }, months: { type: "integer", minimum: 1, maximum: 3 } },
      choicesUrl: `${ERP}/choices/pause`,
      maxPerCustomer: USES,
    }),
    declare("invoice", { order: true, idempotent: true }),
    declare("gift_wrap", { order: true, ...quoted("gift_wrap") }),
    declare("points", quoted("points")),
    declare("warranty", { input: { serial: { type: "string", maxLength: 8 } }, distinct: ["serial"] }),
    declare("switched_off"),
    declare("unlisted"),
    ...Array.from({ length: crowded ? 10 : 0 }, (_, index) => declare(`filler_${index}`)),
  ];
}

/** `warranty` is left to its default, and no specialist has `unlisted`. */
export const MODES = {
  pause: "automatic",
  invoice: "automatic",
  gift_wrap: "automatic",
  points: "automatic",
  switched_off: "off",
  unlisted: "automatic",
};
