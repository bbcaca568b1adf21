import type { Action, ActionRequest } from "../../../schema/action.ts";
import type { CaseInputs } from "../../../schema/case-inputs.ts";
import type { Assessment } from "../../../schema/decision.ts";
import type { Order, Product } from "../../../schema/order.ts";
import { ok, type Result } from "../../../schema/result.ts";
import type { AssessFailure, Requester } from "../../ports/shop-api.ts";
import { type Balance, balanceOf } from "../../rules/balance.ts";
import { decide } from "../../rules/decide.ts";
import { explain } from "../../rules/explain.ts";
import { quote } from "../../rules/quote.ts";
import type { ShopContext } from "../context.ts";
import type { Policies } from "../policies.ts";
import { recordCase } from "./cases.ts";
import { capTotals, entriesOn } from "./entries.ts";

/** A request with all that its quote needs from the source, so that the rest can run without waiting. */
export interface Prepared {
  order: Order;
  request: ActionRequest;
  products: Product[];
}

/** Joins the pure rules to the stored entries, the live policy and the clock. */
export class Assessor {
  readonly #context: ShopContext;
  readonly #policies: Policies;

  constructor(context: ShopContext, policies: Policies) {
    this.#context = context;
    this.#policies = policies;
  }

  async prepare(order: Order, request: ActionRequest): Promise<Result<Prepared, AssessFailure>> {
    const exchanged = request.kind === "exchange" ? request.lines.map(({ id }) => id) : [];
    const productIds = order.lines.flatMap(({ id, productId }) => (exchanged.includes(id) && productId) || []);
    const products: Product[] = [];
    for (const productId of new Set(productIds)) {
      const found = await this.#context.orders.product(order, productId);
      if (found.ok) products.push(found.value);
      else if (found.error.code === "source_unavailable") return found;
    }
    return ok({ order, request, products });
  }

  balance(order: Order): Balance {
    return balanceOf(order, entriesOn(this.#context.platform.db, order));
  }

  quote({ order, request, products }: Prepared): Result<Action | null, AssessFailure> {
    return quote(order, this.balance(order), request, products);
  }

  abilities(order: Order): CaseInputs["source"] {
    const source = this.#context.orders.source(order.source);
    const { actions = [], settlesExchanges = false, refundsUnshipped = false } = source?.capabilities ?? {};
    return { actions, settlesExchanges, refundsUnshipped };
  }

  /** Quotes, decides and stores the case. Synchronous, so that a claim can share its transaction. */
  assess({ conversationId, locale }: Requester, prepared: Prepared): Result<Assessment, AssessFailure> {
    const quoted = this.quote(prepared);
    if (!quoted.ok) return quoted;
    const { db } = this.#context.platform;
    const { order, request } = prepared;
    const { version, policy } = this.#policies.current();
    const inputs = this.#inputs(prepared, quoted.value);
    const verdict = decide(policy, inputs, capTotals(db, policy, order, inputs.at));
    const decision = explain(verdict, policy, inputs, locale);
    const caseId = recordCase(db, {
      conversationId,
      customerEmail: order.email,
      order: { source: order.source, id: order.id, number: order.number },
      request,
      inputs,
      outcome: decision.outcome,
      cause: decision.cause,
      rule: decision.rule,
      policyVersion: version,
    });
    const action = quoted.value && { ...quoted.value, kind: verdict.kind };
    return ok({ caseId, decision, action, executable: verdict.executable });
  }

  #inputs({ order, request }: Prepared, action: Action | null): CaseInputs {
    const asked = "lines" in request ? request.lines.map(({ id }) => id) : [];
    return {
      kind: request.kind,
      reason: "reason" in request ? request.reason : null,
      at: this.#context.platform.now(),
      status: order.status,
      deliveredAt: order.deliveredAt,
      disputed: order.disputed,
      deliveryInDoubt: order.conflicts.some(({ shopStatus }) => shopStatus === "delivered"),
      lineTags: order.lines.filter(({ id }) => asked.includes(id)).map(({ tags }) => tags),
      quoted: action !== null,
      amount: action?.amount ?? null,
      refundedElsewhere: action?.refundedElsewhere ?? 0,
      source: this.abilities(order),
    };
  }
}
