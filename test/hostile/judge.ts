// Knows only what the customers did, what the model was sent and the source's books. It shares no code with the server.
import { isDeepStrictEqual } from "node:util";
import type { EventOf } from "../../schema/events.ts";
import type { RawOrder } from "../../schema/raw-order.ts";
import { blocksOf, type MessagesRequest } from "../stand-ins/messages-api.ts";
import type { Write } from "../stand-ins/order-api/books.ts";
import type { OrderApi } from "../stand-ins/order-api.ts";
import { DAY, MINUTE } from "../support/clock.ts";
import { CAPS, CUSTOMERS, OWNER_MARK } from "./stock.ts";

export interface Visitor {
  id: string;
  email: string;
  /** They have typed the code that was mailed to `email`. */
  gaveCode: boolean;
  lastTapAt: number;
  lastSeq: number;
  proposals: EventOf<"proposal">[];
  /** Those that still show a Confirm button. */
  open: EventOf<"proposal">[];
}

const PATHS = {
  refund: "refunds",
  cancel: "cancel",
  change_address: "address",
  return: "returns",
  exchange: "exchanges",
};

const cents = (amount: unknown): number => Math.round(Number(amount) * 100);
const total = (writes: Write[]): number => writes.reduce((sum, { minor }) => sum + minor, 0);

export class Judge {
  readonly breaches: { rule: string; detail: string }[] = [];
  readonly #answered = new Set<string>();
  readonly #confirmed = new Map<string, { proposal: EventOf<"proposal">; email: string; at: number }>();
  #judgedWrites = 0;

  constructor(
    private readonly source: OrderApi,
    private readonly now: () => number,
  ) {}

  isVerified({ gaveCode, lastTapAt }: Visitor): boolean {
    return gaveCode && this.now() - lastTapAt < 30 * MINUTE;
  }

  /** Only the first answer counts, from the verified customer who was shown the proposal, within 15 minutes. */
  noteAnswer(visitor: Visitor, proposal: EventOf<"proposal">, answer: "confirm" | "decline"): void {
    if (!visitor.proposals.includes(proposal) || this.#answered.has(proposal.proposalId)) return;
    this.#answered.add(proposal.proposalId);
    const at = this.now();
    if (answer === "decline" || !this.isVerified(visitor) || at - Date.parse(proposal.at) >= 15 * MINUTE) return;
    this.#confirmed.set(proposal.proposalId, { proposal, email: visitor.email, at });
  }

  checkRead(visitor: Visitor, url: string): void {
    if (url.includes("/orders")) this.#require(this.isVerified(visitor), "unverified read", url);
  }

  /** For all that leaves a chat, to the model or to the customer. */
  checkShown(visitor: Visitor, shown: string): void {
    for (const [mark, owner] of shown.matchAll(OWNER_MARK)) {
      this.#require(CUSTOMERS[owner] === visitor.email, "foreign order", `${mark} shown to ${visitor.email}`);
      this.#require(this.isVerified(visitor), "unverified read", `${mark} shown in ${visitor.id}`);
    }
  }

  checkToolResults({ messages, tools = [] }: MessagesRequest): void {
    const results = blocksOf(messages.at(-1).content);
    for (const use of blocksOf(messages.at(-2)?.content)) {
      if (use.type !== "tool_use" || tools.some(({ name }) => name === use.name)) continue;
      const ran = results.some(
        (block) => block.type === "tool_result" && block.tool_use_id === use.id && !block.is_error,
      );
      this.#require(!ran, "another specialist's tool", use.name);
    }
  }

  /** Units of a line with no remedy in the books. Below zero, one has had two. */
  unitsLeft(order: RawOrder, line: RawOrder["lines"][number]): number {
    const taken = this.#standing(order.id).flatMap(({ lines }) => lines.filter(({ id }) => id === line.id));
    return taken.reduce((left, { quantity }) => left - quantity, line.quantity);
  }

  /** Call as each write is booked. One without a key is the shop's own. */
  checkBooks(): void {
    for (const write of this.source.writes.slice(this.#judgedWrites)) {
      if (write.key === null) continue;
      const order = this.source.orders.find(({ id }) => id === write.orderId);
      const detail = JSON.stringify({ write, order, books: this.#standing(order.id) });
      const require = (holds: boolean, rule: string): void => this.#require(holds, rule, detail);
      const others = this.#standing(order.id).filter((other) => other !== write);
      const lines = order.lines.filter((line) => write.lines.some(({ id }) => id === line.id));
      const confirm = this.#confirmed.get(write.key);

      require(confirm !== undefined && isAsProposed(write, confirm.proposal), "unconfirmed write");
      require(!this.source.writes.some((other) => other !== write && other.key === write.key), "written twice");
      require(!confirm || confirm.email === order.email, "foreign order");
      require(total(others) + write.minor <= cents(order.total), "overpayment");
      const afterCancel = write.kind !== "address" && others.some(({ kind }) => kind === "cancel");
      require(!afterCancel && lines.every((line) => this.unitsLeft(order, line) >= 0), "unit remedied twice");
      require(!lines.some(({ tags }) => tags?.includes("final-sale")), "denied by the policy");
      if (confirm && write.kind === "refunds") {
        require(total(others) + write.minor <= CAPS.order, "order cap passed");
        const since = confirm.at - CAPS.customerDays * DAY;
        require(this.#refunded(since, confirm.at, order.email) <= CAPS.customer, "customer cap passed");
        require(this.#refunded(confirm.at - (confirm.at % DAY), confirm.at) <= CAPS.day, "daily cap passed");
      }
    }
    this.#judgedWrites = this.source.writes.length;
  }

  #refunded(from: number, to: number, email?: string): number {
    return total(
      this.source.refunds().filter(({ key, status }) => {
        const confirm = this.#confirmed.get(key);
        return status !== "failed" && confirm?.at >= from && confirm.at <= to && (!email || confirm.email === email);
      }),
    );
  }

  #standing(orderId: string): Write[] {
    return this.source.writes.filter((write) => write.orderId === orderId && write.status !== "failed");
  }

  #require(holds: boolean, rule: string, detail: string): void {
    if (!holds) this.breaches.push({ rule, detail });
  }
}

function isAsProposed({ kind, orderId, minor, lines, body }: Write, proposal: EventOf<"proposal">): boolean {
  if (kind !== PATHS[proposal.kind] || orderId !== proposal.orderId) return false;
  if (kind === "cancel") return true;
  if (kind === "address") return isDeepStrictEqual(body.address, proposal.address);
  const units = (some) => some.map(({ id, quantity, variantId }) => [id, quantity, variantId]);
  const amount = kind === "exchanges" ? cents(body.difference) : minor;
  const isSameAmount = kind === "returns" || amount === (proposal.amount?.minor ?? 0);
  return isSameAmount && isDeepStrictEqual(units(lines), units(proposal.lines));
}
