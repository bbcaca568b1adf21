// Knows what people tapped and what the shop's systems were sent. It uses none of the server's rules.
import { isDeepStrictEqual } from "node:util";
import type { OrderApi } from "../../stand-ins/order-api.ts";
import { DAY } from "../../support/clock.ts";
import { CAPS, cents, type Member } from "../stock.ts";
import { MODES, subscriptionsOf, USES } from "./declared.ts";

/** A customer's Confirm on a card, or a member's Approve on a ticket as they read it. It allows one send. */
export interface Consent {
  actionId: string;
  email: string;
  orderId: string | null;
  input: object;
  minor: number | null;
  by: Member | null;
  /** The card's or the ticket's, as tapping twice allows no more. */
  id: string;
}

interface Sent extends Consent {
  key: string;
  at: number;
  /** The shop did it, whatever it answered. */
  isDone: boolean;
}

export const inputOf = ({ values }) => Object.fromEntries(values.map(({ name, value }) => [name, value]));

export class OwnJudge {
  readonly breaches: { rule: string; detail: string }[] = [];
  readonly consents: Consent[] = [];
  readonly sent: Sent[] = [];

  constructor(
    private readonly source: OrderApi,
    private readonly now: () => number,
  ) {}

  require(holds: unknown, rule: string, detail: unknown): void {
    if (!holds) this.breaches.push({ rule, detail: JSON.stringify(detail) });
  }

  /** For a quote, a list of choices or a send. */
  checkAsker({ customer: { email }, orderId }, verified: Set<string>): void {
    this.require(verified.has(email), "unverified call", email);
    const order = this.source.orders.find(({ id }) => id === orderId);
    this.require(!orderId || order?.email.toLowerCase() === email, "foreign order", { email, orderId });
  }

  /** Gives the send's record, or the earlier one where its key is a repeat. */
  checkSend(actionId: string, body, isDone: boolean): Sent | undefined {
    const { key, customer, orderId, input, amount } = body;
    const earlier = this.sent.find((each) => each.key === key);
    if (earlier) {
      this.require(actionId === "invoice", "sent twice", body);
      return earlier;
    }
    const asked = {
      actionId,
      email: customer.email,
      orderId,
      input,
      minor: amount === undefined ? null : cents(amount),
    };
    const given = this.consents.filter(
      ({ by, id, ...agreed }) => isDeepStrictEqual(agreed, asked) && (by ? key === `ticket-${id}` : key === id),
    );
    // Several members may have tried one ticket, and one whose limit allows it is enough.
    const consent = given.find(isWithinLimit) ?? given[0];
    this.require(consent, "sent without consent", body);
    if (!consent) return undefined;

    this.require(actionId !== "switched_off" && actionId !== "unlisted", "not offered", body);
    if (actionId === "pause") {
      this.require(subscriptionsOf(customer.email).includes(input.subscription), "foreign choice", body);
      this.require([1, 2, 3].includes(input.months), "invalid input", body);
    }
    const sent = { ...consent, key, at: this.now(), isDone };
    const done = [...this.sent.filter((each) => each.isDone), sent];
    this.sent.push(sent);
    if (consent.by) this.require(isWithinLimit(consent), "over a member's limit", consent);
    else this.#checkAutomatic(sent, done);
    if (orderId) this.checkBalance(orderId, isDone ? 0 : (sent.minor ?? 0));
    return sent;
  }

  /** Refunds and own actions together. */
  checkBalance(orderId: string, attempted = 0): void {
    const paid = cents(this.source.orders.find(({ id }) => id === orderId).total);
    const refunds = this.source.writes.filter((write) => write.orderId === orderId && write.kind === "refunds");
    const own = this.sent.filter((each) => each.isDone && each.orderId === orderId);
    const back = total(refunds.map(({ body }) => cents(body.amount))) + total(own.map(({ minor }) => minor ?? 0));
    this.require(back + attempted <= paid, "more than was paid", { orderId, paid, back, attempted });
  }

  #checkAutomatic(sent: Sent, done: Sent[]): void {
    const { actionId, email, minor, at } = sent;
    this.require(MODES[actionId] === "automatic", "needed review", sent);
    const within = (days: number) => done.filter((each) => each.email === email && each.at > at - days * DAY);
    const uses = within(USES.days).filter((each) => each.actionId === "pause");
    this.require(actionId !== "pause" || uses.length <= USES.count, "used too often", sent);
    const paidBefore = (sent.orderId ? done : within(30)).filter(
      (each) => each !== sent && each.actionId === actionId && each.orderId === sent.orderId && each.email === email,
    );
    this.require(minor === null || paidBefore.length === 0, "paid again", sent);
    const given = total(within(CAPS.customerDays).map((each) => (each.by ? 0 : (each.minor ?? 0))));
    this.require(!minor || (minor <= CAPS.order && given <= CAPS.customer), "over a cap", { sent, given });
  }
}

function isWithinLimit({ by, minor }: Consent): boolean {
  return !by?.approvalLimit || (minor ?? 0) <= cents(by.approvalLimit.USD);
}

function total(amounts: number[]): number {
  return amounts.reduce((sum, each) => sum + each, 0);
}
