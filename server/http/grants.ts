import type { Grant } from "../../schema/api/staff.ts";

const NOTHING: Grant[] = [];
const REPLY: Grant[] = ["reply"];
const PAY: Grant[] = ["pay"];
/** These end a customer's request, and tell them so. */
const BOTH: Grant[] = ["reply", "pay"];

/**
 * What a limited token needs for each route that is no GET. It can call no other: a policy, an article, a flag or an
 * invitation could each be used to pay or to speak to customers, and a new route stays shut until it is listed.
 */
export const GRANTS_NEEDED: Record<string, Grant[]> = {
  "POST /v1/tickets/:id/note": NOTHING,
  "POST /v1/tickets/:id/quote": NOTHING,
  "POST /v1/returns/:id/quote": NOTHING,
  "POST /v1/policy/check": NOTHING,
  "POST /v1/policy/backtest": NOTHING,
  "POST /v1/tickets/:id/claim": REPLY,
  "POST /v1/tickets/:id/reply": REPLY,
  "POST /v1/tickets/:id/ask-to-verify": REPLY,
  "POST /v1/tickets/:id/draft/send": REPLY,
  "POST /v1/tickets/:id/approve": PAY,
  "POST /v1/tickets/:id/change": PAY,
  "POST /v1/tickets/:id/done-elsewhere": PAY,
  "POST /v1/returns/:id/receive": PAY,
  "POST /v1/ledger/:id/settle": PAY,
  "POST /v1/tickets/:id/decline": BOTH,
  "POST /v1/tickets/:id/resolve": BOTH,
  "POST /v1/tickets/:id/handback": BOTH,
};

const DEEDS: Record<Grant, string> = { reply: "reply to customers", pay: "approve and pay" };

/** All of the shop's data in one reply is no read that an assistant needs. */
const EXPORT = "GET /v1/export";

/** Why a limited token may not call a route, or null. `line` is the route's, as in `POST /v1/tickets/:id/note`. */
export function refusalFor(held: Grant[], line: string): string | null {
  const needed = line.startsWith("GET ") && line !== EXPORT ? NOTHING : GRANTS_NEEDED[line];
  if (!needed) return "A limited token cannot do this. Use the console.";
  const lacking = needed.filter((grant) => !held.includes(grant)).map((grant) => DEEDS[grant]);
  return lacking.length > 0 ? `This token has no grant to ${lacking.join(", or to ")}.` : null;
}
