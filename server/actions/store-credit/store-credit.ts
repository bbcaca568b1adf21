import { fail, ok } from "../../../schema/result.ts";
import { type Behaviour, PAID_FOR, toolSpec } from "../behaviour.ts";
import { itemsInput, toAsk } from "../inputs.ts";

export const storeCredit: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes store credit, with any bonus, decided as a refund is. Use it only when they ask for credit, a " +
      "voucher or a gift card, or accept one, and never in place of a refund that they asked for. Its code is on " +
      "their receipt and in a mail; you never see it.",
    input: itemsInput,
    request: (input) => ({ kind: "store_credit", ...toAsk(input) }),
  }),
  possibleIn: () => PAID_FOR,
  otherwise: "There is no payment left to turn into credit.",
  price: ({ base, lines, shipping, total }) =>
    total.minor === 0
      ? fail("not_allowed", "Nothing was paid for these units, so there is no credit to give.")
      : ok({ ...base, lines, shipping, amount: total }),
  guided: {
    cue: /(?<!\b(?:with|using|by|no|not|used|my) )\b(?:store|shop) credit\b|\bcredit note\b|(?<!(?:not|n['’]?t) )\b(?:as|for|get|take|want|have|prefer|like) (?:a )?voucher\b|\b(?:credit|voucher|gift ?card) instead\b/i,
  },
};
