import { and, eq, inArray } from "drizzle-orm";
import { hasRole, type StaffMember, type TicketDetail } from "../../../schema/api/staff.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { staff } from "../../../schema/tables/shop/staff.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { TRAITS } from "../../actions/traits.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { canBeAnswered } from "../../rules/tickets/kind.ts";
import type { ShopContext } from "../context.ts";
import type { Progress } from "../requests/progress.ts";
import { afterDraft } from "./after-draft.ts";
import type { Tickets } from "./tickets.ts";

type Refusal = "not_found" | "conflict";
type TicketResult<Code extends string = never> = Result<TicketDetail, Refusal | Code>;

/** A reply or a note. Its sender's `id` makes a repeat harmless. */
interface Message {
  id?: string;
  text: string;
}

const RESOLVED = fail("conflict", "This ticket is already resolved.");

/** What staff do with tickets. Each check and its write happen with no wait between them, so one caller wins. */
export class TicketWork {
  readonly #platform: ShopContext["platform"];
  readonly #progress: Progress;
  readonly #tickets: Tickets;
  readonly #outbox: Outbox;
  /** Who is approving each ticket while its source answers. After a crash, the ledger's key keeps it to once. */
  readonly #approving = new Map<string, StaffMember>();

  constructor({ platform }: ShopContext, parts: { tickets: Tickets; outbox: Outbox; progress: Progress }) {
    this.#platform = platform;
    this.#progress = parts.progress;
    this.#tickets = parts.tickets;
    this.#outbox = parts.outbox;
  }

  /** A second claim is refused even for the same caller, as several people may share one token. */
  claim(id: string, by: StaffMember): TicketResult {
    const found = unresolved(this.#available(id));
    if (!found.ok) return found;
    if (found.value.assignee) return heldBy(found.value.assignee);
    return ok(this.#tickets.record(found.value, { type: "claimed", by, set: { status: "claimed", assignee: by } }));
  }

  takeOver(id: string, by: StaffMember): TicketResult {
    const found = unresolved(this.#available(id));
    if (!found.ok) return found;
    return ok(this.#tickets.record(found.value, { type: "taken_over", by, set: { status: "claimed", assignee: by } }));
  }

  /** Claims the ticket of a chat that the agent has just yielded. Of two who step in at once, one wins. */
  stepIn(id: string, by: StaffMember): TicketResult {
    const found = this.workable(id, by);
    return found.ok ? this.takeOver(id, by) : found;
  }

  /** Only an admin may move a ticket that a colleague holds. */
  assign(id: string, by: StaffMember, to: StaffMember | null): TicketResult {
    const found = unresolved(hasRole(by.role, "admin") ? this.#available(id) : this.workable(id, by));
    if (!found.ok) return found;
    return ok(
      this.#tickets.record(
        found.value,
        to
          ? { type: "assigned", by, text: to.name, set: { status: "claimed", assignee: to } }
          : { type: "unassigned", by, set: { status: "open", assignee: null } },
      ),
    );
  }

  /** Puts back in the queue all that deactivated members still hold. */
  requeueAbandoned(by: StaffMember | null): void {
    const { db } = this.#platform;
    const gone = db.select({ id: staff.id }).from(staff).where(eq(staff.active, false));
    for (const ticket of this.#tickets.where(and(eq(tickets.status, "claimed"), inArray(tickets.assigneeId, gone)))) {
      const text = `${ticket.assignee?.name} was deactivated.`;
      this.#tickets.record(ticket, { type: "unassigned", by, text, set: { status: "open", assignee: null } });
    }
  }

  /** The agent keeps the chat until someone replies. */
  reopen(id: string, by: StaffMember): TicketResult {
    const found = this.#available(id);
    if (!found.ok) return found;
    if (found.value.status !== "resolved") return fail("conflict", "This ticket is not resolved.");
    return ok(this.#tickets.record(found.value, { type: "reopened", by, set: { status: "claimed", assignee: by } }));
  }

  /** Claims the ticket, and reopens a resolved one: a chat that staff hold must have a ticket that can release it. */
  async reply(
    id: string,
    by: StaffMember,
    message: Message,
  ): Promise<Result<{ ticket: TicketDetail; delivered: boolean }, Refusal>> {
    const stored = this.#repeated(id, "replied", message) ?? this.#recordReply(id, by, message);
    return stored.ok ? ok({ ticket: stored.value, delivered: await this.#tellChat(stored.value) }) : stored;
  }

  /** Anyone may add one, at any time. */
  note(id: string, by: StaffMember, message: Message): TicketResult {
    const repeated = this.#repeated(id, "note", message);
    if (repeated) return repeated;
    const found = this.#tickets.get(id);
    if (!found.ok) return found;
    return ok(this.#tickets.record(found.value, { type: "note", by, text: message.text, messageId: message.id }));
  }

  /** Runs a decision on an undecided ticket, and keeps everyone else off it while a source answers. */
  async decide<Code extends string>(
    id: string,
    by: StaffMember,
    work: (ticket: TicketDetail) => Promise<TicketResult<Code>>,
  ): Promise<TicketResult<Code>> {
    const found = this.workable(id, by);
    if (!found.ok) return found;
    if (found.value.entryId !== null) return fail("conflict", "This ticket has already been approved.");
    if (found.value.status === "resolved") return RESOLVED;
    this.#approving.set(id, by);
    const outcome = await work(found.value).finally(() => this.#approving.delete(id));
    // Its decider may have been deactivated while the source answered.
    this.requeueAbandoned(null);
    await this.#tellChat(found.value);
    return outcome;
  }

  async resolve(id: string, by: StaffMember): Promise<TicketResult> {
    const found = unresolved(this.workable(id, by));
    return found.ok ? this.#close(found.value, by, "resolved", null) : found;
  }

  /** Resolves the ticket with an instruction for the agent. It may follow an approval, which takes none. */
  async handBack(id: string, by: StaffMember, instruction: string | null): Promise<TicketResult> {
    const found = this.workable(id, by);
    if (!found.ok) return found;
    const lastStep = found.value.activity.findLast(({ type }) => type !== "note");
    if (found.value.status === "resolved" && lastStep?.type !== "approved") return RESOLVED;
    return this.#close(found.value, by, "handed_back", instruction);
  }

  /** A request that still waits on the ticket ends with it, and its customer is told. */
  async #close(
    open: TicketDetail,
    by: StaffMember,
    type: "resolved" | "handed_back",
    text: string | null,
  ): Promise<TicketResult> {
    const { request } = open;
    if (request?.state === "under_way" && request.ticketId === open.id) {
      const step =
        request.next === "customer_sends_items"
          ? "Mark the return as received, or cancel it"
          : "Settle its ledger entry";
      return fail("conflict", `Nobody else is following this request up. ${step} first.`);
    }
    // Whoever has sent the goods by hand would otherwise free their units, and drop a price difference.
    if (request?.ticketId === open.id && request.receivedAt && TRAITS[request.settlesAs ?? request.kind].sendsGoods) {
      return fail(
        "conflict",
        "The returned items have arrived. Approve this, record it as done elsewhere or decline it.",
      );
    }
    const ticket = this.#platform.transaction(() => {
      const isTold = this.#progress.end(open, { by: by.name }) || open.activity.some(({ type }) => type === "replied");
      // Its customer was promised an outcome, and sees no queue that could end. Of a draft they have heard nothing.
      if (open.handoff.aside && !open.handoff.draft && !isTold && !open.entryId) {
        const chats = [...(open.handoff.otherChats ?? []), ...(open.conversationId ? [open.conversationId] : [])];
        this.#progress.news.tellChats({ chats }, { type: "request_news", how: "closed" });
      }
      return this.#tickets.record(open, { type, by, text, set: { status: "resolved", assignee: by } });
    });
    await this.#tellChat(ticket);
    return ok(ticket);
  }

  #recordReply(id: string, by: StaffMember, { id: messageId, text }: Message): TicketResult {
    const found = this.workable(id, by);
    if (!found.ok) return found;
    if (!canBeAnswered(found.value)) return fail("conflict", "This ticket has no chat or address to reply to.");
    const handoff = afterDraft(found.value.handoff, "Staff have answered this mail themselves, in place of the agent.");
    const set = { status: "claimed", assignee: by, handoff } as const;
    return ok(this.#tickets.record(found.value, { type: "replied", by, text, messageId, set }));
  }

  /** The answer to a message that the ticket already has, whoever holds it by now. Null for a new one. */
  #repeated(id: string, type: "replied" | "note", message: Message): TicketResult | null {
    const found = message.id === undefined ? null : this.#tickets.get(id);
    const earlier = found?.ok && found.value.activity.find(({ messageId }) => messageId === message.id);
    if (!earlier) return null;
    const isSame = earlier.type === type && earlier.text === message.text;
    return isSame ? found : fail("conflict", "This ticket has another reply or note with this id.");
  }

  #available(id: string): TicketResult {
    const approver = this.#approving.get(id);
    return approver ? fail("conflict", `${approver.name} is approving this ticket right now.`) : this.#tickets.get(id);
  }

  /** The ticket, unless someone else is working on it. */
  workable(id: string, by: StaffMember): TicketResult {
    const found = this.#available(id);
    const owner = found.ok && found.value.status === "claimed" ? found.value.assignee : null;
    return owner && owner.id !== by.id ? heldBy(owner) : found;
  }

  /** False when the chat could not be reached. The outbox then keeps trying. */
  async #tellChat({ conversationId }: TicketDetail): Promise<boolean> {
    return conversationId === null || this.#outbox.flush({ channel: "conversation", target: conversationId });
  }
}

function heldBy(owner: { name: string }): Result<never, "conflict"> {
  return fail("conflict", `${owner.name} has claimed this ticket.`);
}

function unresolved(found: TicketResult): TicketResult {
  return found.ok && found.value.status === "resolved" ? RESOLVED : found;
}
