import { formatMoney } from "../../../schema/domain/currency.ts";
import { orderStatusSchema } from "../../../schema/domain/order.ts";
import { isAccount } from "../../../schema/domain/own-actions/account.ts";
import { fail, ok } from "../../../schema/result.ts";
import type { KindBehaviour } from "../behaviour.ts";

export const custom: KindBehaviour = {
  // The shop's own calls say when it is possible.
  possibleIn: () => orderStatusSchema.options,
  otherwise: "",
  price({ order, base, quoted, remaining = null }) {
    if (quoted === undefined) return ok({ ...base, refundedElsewhere: 0, paid: undefined });
    if (quoted === null) return ok(null);
    if (isAccount(order)) return ok({ ...base, amount: quoted });
    if (remaining === null || quoted.currency !== order.currency) return ok(null);
    return quoted.minor <= remaining
      ? ok({ ...base, amount: quoted })
      : fail(
          "not_allowed",
          `It comes to ${formatMoney(quoted)}, which is more than is still paid on order ${order.number}.`,
        );
  },
  // An order shows no sign of it.
  observe: () => null,
};
