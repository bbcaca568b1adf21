import type { Action, ActionKind, ActionRequest } from "../../../schema/domain/action.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { ReturnSteps } from "../../../schema/domain/returns/steps.ts";
import { type Failure, fail, ok, type Result } from "../../../schema/result.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { ORDER_NOT_FOUND } from "../../orders/orders.ts";
import type { AssessFailure, Confirmation, Execution, Requester } from "../../ports/shop-api.ts";
import { sendsBack } from "../../rules/abilities.ts";
import { isWithinReach } from "../../rules/offers/reach.ts";
import type { ShopContext } from "../context.ts";
import { readSubject } from "../own-actions/calls.ts";
import { traceToOriginal } from "../replacements/trace.ts";
import { askedAs, rivalsFor, withRivals } from "../requests/choice.ts";
import { assessAsk, checkConfirmed, resolveAsk, withWaiting } from "../requests/intake.ts";
import { waitingOn } from "../requests/rows.ts";
import type { Assessor, Prepared } from "./assessor.ts";
import { caseById, redirectCase } from "./cases.ts";
import { entryByKey, receiptOf } from "./entries.ts";
import type { OrderQueue } from "./order-queue.ts";
import { enter } from "./payments.ts";
import { UNREADABLE } from "./staff-quotes.ts";

/** All that differs between the real ledger and the playground's. */
interface Parts {
  assessor: Assessor;
  queue: OrderQueue;
  isPaused(): boolean;
  /** Runs each step that uses the tables. The playground adds its own rows first, and rolls back after. */
  onBooks<Value>(step: () => Value): Value;
  stepsFor(action: Action): ReturnSteps | undefined;
  /** Takes a claimed entry to its outcome. */
  send(claimed: EntryRow, order: Order): Promise<EntryRow>;
}

const NO_SUCH_REQUEST = fail("not_found", "This chat has made no such request.");

function refused({ code, message }: Failure<AssessFailure>): Execution {
  return { type: "refused", code, message };
}

/** A person looks first, because the restored store cannot tell whether this was paid after its backup. */
function heldForStaff(assessment: Assessment): Execution {
  const detail = "It was confirmed while a restored backup was paused. Check that it has not been done already.";
  const decision = { ...assessment.decision, outcome: "review" as const, cause: "paused", detail };
  return { type: "needs_review", assessment: { ...assessment, decision } };
}

/** Takes what a customer asks for from its quote to its Confirm. `shop/api.ts` documents each method. */
export class Asks {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  async quote(order: Order, request: ActionRequest): Promise<Result<Action, AssessFailure>> {
    const { assessor, onBooks } = this.#parts;
    const traced = await traceToOriginal(this.#context, { order, request });
    const prepared = traced.ok ? await assessor.prepare(traced.value.order, traced.value.request) : traced;
    const quoted = prepared.ok ? onBooks(() => assessor.quote(prepared.value)) : prepared;
    if (!quoted.ok) return quoted;
    return quoted.value ? ok(quoted.value) : UNREADABLE;
  }

  async assess(requester: Requester, named: Order, asked: ActionRequest): Promise<Result<Assessment, AssessFailure>> {
    if (named.email !== canonicalEmail(requester.customer.email)) return ORDER_NOT_FOUND;
    const traced = await traceToOriginal(this.#context, { order: named, request: asked });
    if (!traced.ok) return traced;
    const { order, request } = traced.value;
    const { db } = this.#context.platform;
    const { assessor, onBooks } = this.#parts;
    const ask = onBooks(() => resolveAsk(db, order, request));
    const prepared = ask.ok ? await assessor.prepare(order, ask.value) : ask;
    const assessed = prepared.ok ? onBooks(() => assessAsk(db, assessor, requester, prepared.value)) : prepared;
    const action = assessed.ok ? assessed.value.action : null;
    const steps = action && sendsBack(order, action.kind) && this.#parts.stepsFor(action);
    return assessed.ok && steps ? ok({ ...assessed.value, steps }) : assessed;
  }

  async preview(
    requester: Requester,
    order: Order,
    request: ActionRequest,
  ): Promise<Result<Assessment, AssessFailure>> {
    if (order.email !== canonicalEmail(requester.customer.email)) return ORDER_NOT_FOUND;
    const traced = await traceToOriginal(this.#context, { order, request });
    return traced.ok ? this.#tryOut(requester, traced.value.order, traced.value.request, "") : traced;
  }

  async withChoice(
    requester: Requester,
    assessment: Assessment,
    known?: Order,
  ): Promise<Result<Assessment, AssessFailure>> {
    const { assessor, onBooks } = this.#parts;
    const { caseId, action } = assessment;
    const asked = onBooks(() => caseById(this.#context.platform.db, caseId));
    if (asked?.conversationId !== requester.conversationId) return NO_SUCH_REQUEST;
    const { request, order: ref } = asked;
    const can = this.#context.orders.source(ref.source)?.capabilities;
    const rivals = rivalsFor(assessor.policy, request).filter((kind) => isWithinReach(kind, can));
    if (!action || rivals.length === 0) return ok(assessment);
    const isKnown = known?.source === ref.source && known.id === ref.id;
    const read = isKnown ? ok({ order: known }) : await this.#context.orders.read(requester.customer.email, ref);
    return withRivals({ ...assessment, option: request.kind }, rivals, async (kind) =>
      read.ok ? this.#tryOut(requester, read.value.order, askedAs(request, kind), caseId) : read,
    );
  }

  async assessAs(requester: Requester, caseId: string, kind: ActionKind): Promise<Result<Assessment, AssessFailure>> {
    const { db, transaction } = this.#context.platform;
    const { assessor, onBooks } = this.#parts;
    const prepared = await this.#prepareCase(requester, caseId, kind);
    if (!prepared.ok) return prepared;
    return onBooks(() =>
      transaction(() => {
        redirectCase(db, caseId, prepared.value.request);
        return assessAsk(db, assessor, requester, prepared.value);
      }),
    );
  }

  async #tryOut(
    requester: Requester,
    order: Order,
    request: ActionRequest,
    trialOf: string,
  ): Promise<Result<Assessment, AssessFailure>> {
    const { assessor, onBooks } = this.#parts;
    const prepared = await this.#prepareAgain(order, request);
    if (!prepared.ok) return prepared;
    return onBooks(() => assessAsk(this.#context.platform.db, assessor, requester, { ...prepared.value, trialOf }));
  }

  /** One of this chat's cases on a fresh read of its order, as it was asked or as the remedy `kind`. */
  async #prepareCase(
    requester: Requester,
    caseId: string,
    kind?: ActionKind,
  ): Promise<Result<Prepared, AssessFailure>> {
    const asked = this.#parts.onBooks(() => caseById(this.#context.platform.db, caseId));
    if (asked?.conversationId !== requester.conversationId) return NO_SUCH_REQUEST;
    const read = await readSubject(this.#context, requester.customer.email, asked.order);
    return read.ok ? this.#prepareAgain(read.value.order, askedAs(asked.request, kind)) : read;
  }

  /** For a request that has been resolved once, and so leaves out the units under way already. */
  async #prepareAgain(order: Order, request: ActionRequest): Promise<Result<Prepared, AssessFailure>> {
    const { assessor, onBooks } = this.#parts;
    const ask = onBooks(() => withWaiting(this.#context.platform.db, order, request));
    return ask.ok ? assessor.prepare(order, ask.value) : ask;
  }

  execute(key: string, confirmation: Confirmation): Promise<Execution> {
    const { db, transaction } = this.#context.platform;
    const { queue, onBooks, send } = this.#parts;
    return queue.run(confirmation.action.order, async () => {
      const earlier = onBooks(() => entryByKey(db, key));
      if (earlier) return { type: "entered", ...receiptOf(earlier) };
      const prepared = await this.#prepareCase(confirmation, confirmation.caseId, confirmation.option);
      if (!prepared.ok) return refused(prepared.error);
      const { order } = prepared.value;
      const result = onBooks(() => transaction(() => this.#claimIfAllowed(key, confirmation, prepared.value)));
      return "type" in result ? result : { type: "entered", ...receiptOf(await send(result, order)) };
    });
  }

  /** No wait lies between counting the caps and claiming, so refunds on other orders cannot slip past a cap together. */
  #claimIfAllowed(key: string, confirmation: Confirmation, prepared: Prepared): Execution | EntryRow {
    const { db } = this.#context.platform;
    const { assessor, isPaused } = this.#parts;
    if (confirmation.option) redirectCase(db, confirmation.caseId, prepared.request);
    const checked = checkConfirmed(db, assessor, confirmation, prepared);
    if ("type" in checked) return checked;
    if (isPaused()) return heldForStaff(checked);

    const { order } = prepared;
    const { conversationId, proposalId, locale } = confirmation;
    const { id, ...customer } = confirmation.customer;
    const customerId = customer.verifiedBy === "identity_token" ? id : (order.customerId ?? id);
    const action = checked.action ?? confirmation.action;
    const entered = enter(this.#context, assessor.claim(order, action), {
      key,
      owner: { customerId, customer },
      conversationId,
      proposalId,
      locale,
      ticketId: null,
      staff: null,
      requests: waitingOn(db, order, action),
    });
    return entered.ok ? entered.value : refused({ ...entered.error, code: "not_allowed" });
  }
}
