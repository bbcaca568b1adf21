import { randomUUID } from "node:crypto";
import type { Action, ActionRequest } from "../../../schema/action.ts";
import { canonicalEmail } from "../../../schema/customer.ts";
import type { Assessment } from "../../../schema/decision.ts";
import { ownerEmailOf } from "../../../schema/handoff.ts";
import type { LedgerEntry } from "../../../schema/ledger.ts";
import type { Order, OrderRef } from "../../../schema/order.ts";
import type { LedgerQuery } from "../../../schema/reports.ts";
import { type Failure, fail, ok, type Result } from "../../../schema/result.ts";
import type { Page, Settling, StaffMember } from "../../../schema/staff-api.ts";
import { type EntryRow, ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import type { Ticket } from "../../../schema/ticket.ts";
import type { Ruling } from "../../../schema/ticket-decisions.ts";
import { ORDER_NOT_FOUND } from "../../orders/orders.ts";
import type { AssessFailure, Confirmation, Execution, Requester, Standing } from "../../ports/shop-api.ts";
import { overLimit } from "../../rules/approval-limit.ts";
import { requestOf } from "../../rules/request.ts";
import type { ShopContext } from "../context.ts";
import type { Pause } from "../pause.ts";
import type { Policies } from "../policies.ts";
import { Assessor, obstacleTo, type Prepared } from "./assessor.ts";
import { caseById, markCarriedOut, recordCapChange } from "./cases.ts";
import { entriesOn, entryById, entryByKey, type Origin, pageOfEntries, toEntry } from "./entries.ts";
import { matching } from "./filter.ts";
import { type LedgerModules, Notices } from "./notices.ts";
import { OrderQueue } from "./order-queue.ts";
import { Returns } from "./returns.ts";
import { FIRST_CHECK } from "./schedule.ts";
import { Settlement } from "./settlement.ts";
import { StaffQuotes, UNREADABLE } from "./staff-quotes.ts";

export type ApprovalFailure = AssessFailure | "no_action" | "quote_changed" | "forbidden";

const NO_ACTION = fail("no_action", "This ticket has no action to carry out.");
const PAUSED = fail("not_allowed", "Order changes are paused since a backup was restored. An owner can resume them.");

function refused({ code, message }: Failure<AssessFailure>): Execution {
  return { type: "refused", code, message };
}

/** A person looks first, because the restored store cannot tell whether this was paid after its backup. */
function heldForStaff(assessment: Assessment): Execution {
  const detail = "It was confirmed while a restored backup was paused. Check that it has not been done already.";
  const decision = { ...assessment.decision, outcome: "review" as const, cause: "paused", detail };
  return { type: "needs_review", assessment: { ...assessment, decision } };
}

/** The only way to a source's write calls. `ShopApi` documents the methods that it shares. */
export class Ledger {
  readonly settlement: Settlement;
  readonly returns: Returns;
  readonly staffQuotes: StaffQuotes;
  readonly #context: ShopContext;
  readonly #assessor: Assessor;
  readonly #policies: Policies;
  readonly #pause: Pause;
  readonly #queue = new OrderQueue();

  constructor(context: ShopContext, modules: LedgerModules) {
    const { policies, audit, pause } = modules;
    this.#pause = pause;
    this.#context = context;
    this.#policies = policies;
    this.#assessor = new Assessor(context, policies);
    const parts = { notices: new Notices(context, modules), queue: this.#queue, audit, pause };
    this.returns = new Returns(context, { ...parts, policies, carryOut: (...intent) => this.#carryOut(...intent) });
    this.staffQuotes = new StaffQuotes(this.#assessor, this.returns);
    this.settlement = new Settlement(context, { ...parts, returns: this.returns });
  }

  list(query: LedgerQuery): Page<LedgerEntry> {
    return pageOfEntries(this.#context.platform.db, query, matching(query, this.#policies.current().policy.timezone));
  }

  get(id: string): Result<LedgerEntry, "not_found"> {
    const entry = entryById(this.#context.platform.db, id);
    return entry ? ok(toEntry(entry)) : fail("not_found", "There is no such ledger entry.");
  }

  settle(id: string, by: StaffMember, settling: Settling): Promise<Result<LedgerEntry, "not_found" | "conflict">> {
    return this.settlement.settleByHand(id, by, settling);
  }

  standing(order: Order): Standing {
    this.settlement.notice(order);
    return this.#assessor.standing(order);
  }

  async quote(order: Order, request: ActionRequest): Promise<Result<Action, AssessFailure>> {
    const prepared = await this.#assessor.prepare(order, request);
    const quoted = prepared.ok ? this.#assessor.quote(prepared.value) : prepared;
    if (!quoted.ok) return quoted;
    return quoted.value ? ok(quoted.value) : UNREADABLE;
  }

  async assess(requester: Requester, order: Order, request: ActionRequest): Promise<Result<Assessment, AssessFailure>> {
    if (order.email !== canonicalEmail(requester.customer.email)) return ORDER_NOT_FOUND;
    const prepared = await this.#assessor.prepare(order, request);
    return prepared.ok ? this.#assessor.assess(requester, prepared.value) : prepared;
  }

  execute(key: string, confirmation: Confirmation): Promise<Execution> {
    const { db, transaction } = this.#context.platform;
    return this.#queue.run(confirmation.action.order, async () => {
      const earlier = entryByKey(db, key);
      if (earlier) return { type: "entered", entry: toEntry(earlier) };
      const asked = caseById(db, confirmation.caseId);
      if (asked?.conversationId !== confirmation.conversationId) {
        return refused({ code: "not_found", message: "This chat has made no such request." });
      }
      const prepared = await this.#readAfresh(confirmation.customer.email, confirmation.action.order, asked.request);
      if (!prepared.ok) return refused(prepared.error);
      const result = transaction(() => this.#claimIfAllowed(key, confirmation, prepared.value));
      return "type" in result
        ? result
        : { type: "entered", entry: toEntry(await this.settlement.send(result, prepared.value.order)) };
    });
  }

  /**
   * Carries out a ticket's recommended action, or the remedy that staff chose, once however often it is called. Staff
   * pass over the rules, the window and the caps, but never ownership, the balance or their own limit. The entry may
   * be `failed`, which opens a new ticket.
   */
  async executeTicket(
    ticket: Ticket,
    staff: StaffMember,
    { remedy, reference }: Ruling = {},
  ): Promise<Result<LedgerEntry, ApprovalFailure>> {
    const { customerId, customer, identityCheck, recommendedAction } = ticket.handoff;
    const { action } = recommendedAction;
    const request = remedy ?? (action && requestOf(action));
    const ref = action?.order ?? ticket.handoff.order;
    const email = ownerEmailOf(ticket.handoff);
    if (!request || !ref || !email) return NO_ACTION;
    const { db, transaction } = this.#context.platform;
    const origin = {
      key: `ticket-${ticket.id}`,
      owner: { customerId, customer, identityCheck },
      // A chat that has not proved who it is gets no receipt.
      conversationId: customer ? ticket.conversationId : null,
      proposalId: null,
      ticketId: ticket.id,
      approvedBy: staff.name,
    };

    return this.#queue.run(ref, async () => {
      const earlier = entryByKey(db, origin.key);
      if (earlier) return ok(toEntry(earlier));
      const prepared = await this.#readAfresh(email, ref, request);
      if (!prepared.ok) return prepared;
      const { order } = prepared.value;
      const quotes = this.staffQuotes;
      const fresh = remedy
        ? quotes.changed(remedy, prepared.value)
        : action && quotes.recommended(action, prepared.value);
      if (!fresh?.ok) return fresh ?? NO_ACTION;
      const tooMuch = overLimit(staff, fresh.value, order.currency, entriesOn(db, order));
      if (tooMuch) return fail("forbidden", tooMuch);
      if (reference) {
        const done = transaction(() =>
          this.settlement.markDone(this.#claim(order, fresh.value, origin), reference, staff),
        );
        return ok(toEntry(done));
      }
      if (this.#pause.isOn()) return PAUSED;
      return quotes.isExecutable(order, fresh.value)
        ? ok(toEntry(await this.#carryOut(order, fresh.value, origin)))
        : fail("not_allowed", `The source "${order.source}" cannot do this, so it must be done by hand.`);
    });
  }

  #carryOut(order: Order, action: Action, origin: Origin): Promise<EntryRow> {
    return this.settlement.send(
      this.#context.platform.transaction(() => this.#claim(order, action, origin)),
      order,
    );
  }

  async #readAfresh(email: string, ref: OrderRef, request: ActionRequest): Promise<Result<Prepared, AssessFailure>> {
    const read = await this.#context.orders.read(email, ref);
    return read.ok ? this.#assessor.prepare(read.value.order, request) : read;
  }

  /** No wait lies between counting the caps and claiming, so refunds on other orders cannot slip past a cap together. */
  #claimIfAllowed(key: string, confirmation: Confirmation, prepared: Prepared): Execution | EntryRow {
    const assessed = this.#assessor.assess(confirmation, prepared);
    if (!assessed.ok) return refused(assessed.error);
    const obstacle = obstacleTo(confirmation, assessed.value);
    if (obstacle) return obstacle;
    if (this.#pause.isOn()) return heldForStaff(assessed.value);

    const { conversationId, proposalId } = confirmation;
    const { id, ...customer } = confirmation.customer;
    const customerId = customer.verifiedBy === "identity_token" ? id : (prepared.order.customerId ?? id);
    const origin = {
      key,
      owner: { customerId, customer },
      conversationId,
      proposalId,
      locale: confirmation.locale,
      ticketId: null,
      approvedBy: null,
    };
    return this.#claim(prepared.order, assessed.value.action ?? confirmation.action, origin);
  }

  /** Stores the intent, which holds the money and units, and arms the check that finds it after a crash. */
  #claim(order: Order, action: Action, origin: Origin): EntryRow {
    const { db, now } = this.#context.platform;
    const entry = db
      .insert(ledgerEntries)
      .values({
        ...origin,
        ...this.#assessor.claim(order, action),
        id: randomUUID(),
        status: "unknown",
        checkAt: now() + FIRST_CHECK,
        createdAt: now(),
        updatedAt: now(),
      })
      .returning()
      .get();
    recordCapChange(db, entry);
    if (origin.conversationId !== null && !action.forReturn)
      markCarriedOut(db, origin.conversationId, action, entry.id);
    this.#context.rearm();
    return entry;
  }
}
