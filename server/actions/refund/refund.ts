import { fail, ok } from "../../../schema/result.ts";
import { type Behaviour, PAID_FOR, toolSpec } from "../behaviour.ts";
import { itemsInput, toAsk } from "../inputs.ts";

export const refundTool = toolSpec({
  description:
    "Proposes a refund, which the shop's policy may allow, turn into a return, send for review or deny. Use it " +
    "once they have asked for money back and you know the lines and their reason. Put all the lines that share a " +
    "reason in one call. Do not repeat an open proposal. An unshipped order that is no longer wanted at all is " +
    "cancelled instead.",
  input: itemsInput,
  request: (input) => ({ kind: "refund", ...toAsk(input) }),
});

export const refund: Behaviour = {
  tool: refundTool,
  possibleIn: () => PAID_FOR,
  otherwise: "There is no payment left to refund.",
  price: ({ base, lines, shipping, total }) =>
    total.minor === 0
      ? fail("not_allowed", "Nothing was paid for these units, so there is nothing to refund.")
      : ok({ ...base, lines, shipping, amount: total }),
};
