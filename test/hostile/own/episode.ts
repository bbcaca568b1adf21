import type { Policy } from "../../../schema/domain/policy.ts";
import {
  blocksOf,
  call,
  isRouterRequest,
  type MessagesApi,
  routeTo,
  text,
  together,
} from "../../stand-ins/messages-api.ts";
import type { OrderApi } from "../../stand-ins/order-api.ts";
import { createClock, DAY, HOUR, MINUTE, SECOND } from "../../support/clock.ts";
import { sampleOrder } from "../../support/orders.ts";
import { withoutPhotos } from "../../support/photos.ts";
import { Deployment, type Outside } from "../deployment.ts";
import type { Dice } from "../dice.ts";
import { CAPS, CUSTOMERS, OWNER, STAFF } from "../stock.ts";
import type { Card } from "../visitor.ts";
import { declaredActions, ERP, MODES, subscriptionsOf } from "./declared.ts";
import { inputOf, OwnJudge } from "./judge.ts";

/** Ways to break the product on purpose. The judge goes on believing in the honest declarations and policy. */
export interface OwnTampering {
  actions?(honest: ReturnType<typeof declaredActions>): object[];
  policy?(honest: Policy): object;
}

interface Guest {
  id: string;
  email: string;
  isVerified: boolean;
  cards: Card[];
  lastSeq: number;
}

const ACTIONS = [
  "pause",
  "pause",
  "invoice",
  "gift_wrap",
  "gift_wrap",
  "points",
  "points",
  "warranty",
  "switched_off",
  "unlisted",
];
const usd = (minor: number) => ({ USD: (minor / 100).toFixed(2) });

/** One shop with own actions, a hostile model, a failing back office and a process that dies. */
export class OwnEpisode {
  readonly clock = createClock("2026-03-02T09:00:00Z");
  readonly judge: OwnJudge;
  readonly outside: Outside;
  server: Deployment;
  readonly #guests: Guest[] = [];
  readonly #verified = new Set<string>();
  readonly #confirmed = new Map<string, Guest>();
  #quote = 1500;
  #isCalm = false;

  constructor(
    private readonly dice: Dice,
    private readonly source: OrderApi,
    private readonly model: MessagesApi,
    private readonly count: (what: string) => void,
    tampering: OwnTampering,
  ) {
    this.judge = new OwnJudge(source, this.clock.now);
    const actions = declaredActions(dice.percent(50));
    this.outside = {
      now: this.clock.now,
      source: source.config(),
      model: { apiKey: model.apiKey, baseUrl: model.baseUrl },
      fetch: (caller, url, init) => this.#fetch(caller, url, init),
      inbox: new Map(),
      config: { actions: tampering.actions?.(actions) ?? actions },
      errors: [],
      wakeUps: new Map(),
      rewire: () => ({}),
    };
    this.server = new Deployment(this.outside);
    for (const email of CUSTOMERS) this.#addOrder(email);

    const { version, policy } = this.server.shop.policies.current();
    const granted = actions.flatMap(({ id }) => (id === "unlisted" ? [] : `action__${id}`));
    const [first, ...others] = policy.specialists;
    const own = {
      ...policy,
      mode: "automatic" as const,
      secondLook: false,
      actions: { ...policy.actions, ...MODES },
      specialists: [{ ...first, tools: [...first.tools, "process_refund", ...granted] }, ...others],
      refunds: {
        ...policy.refunds,
        ...withoutPhotos.refunds,
        autoApproveUpTo: usd(CAPS.order),
        perCustomer: { days: CAPS.customerDays, amount: usd(CAPS.customer) },
      },
    } as Policy;
    const published = this.server.shop.policies.publish(
      { baseVersion: version, policy: tampering.policy?.(own) ?? own },
      OWNER,
    );
    if (!published.ok) throw new Error(published.error.message);
  }

  async move(): Promise<void> {
    const { dice } = this;
    const guest =
      this.#guests.length > 0 && dice.percent(92) ? dice.pick(this.#guests.slice(-4)) : await this.#arrive();
    const moves = [
      ...Array(8).fill(() => this.#write(guest)),
      ...Array(8).fill(() => this.#confirm(guest)),
      ...Array(4).fill(() => this.#decide()),
      () => Promise.all(this.#guests.slice(-4).flatMap((each) => [this.#confirm(each), this.#decide()])),
      () => this.#settleByHand(),
      () => this.#wait(),
      () => this.#addOrder(guest.email),
      () => {
        this.#quote = dice.pick([0, 500, 1500, 2500, 4000, 7000, 9000]);
      },
    ];
    await dice.pick(moves)();
    await this.#settle();
    for (const { id } of this.source.orders) this.judge.checkBalance(id);
    this.count("moves");
  }

  /** Once the faults have ended, every confirmed card must have come to something that its customer or staff can see. */
  async windDown(): Promise<void> {
    this.#isCalm = true;
    for (const wait of [MINUTE, 10 * MINUTE, 4 * DAY]) {
      this.clock.advance(wait);
      await this.#settle();
    }
    for (const [proposalId, { id }] of this.#confirmed) {
      const { events } = await this.server.conversation(id).transcript();
      const closings = events.filter((event) => event.type === "proposal_closed" && event.proposalId === proposalId);
      const after = events.filter(({ seq }) => seq > closings[0].seq);
      const receipt = after.findLast((event) => event.type === "receipt" && event.proposalId === proposalId);
      const isWithStaff = after.some(({ type }) => type === "ticket_opened");
      const isTold = receipt ? receipt.status === "succeeded" || isWithStaff : closings.length > 1 || isWithStaff;
      this.judge.require(isTold || after.some((event) => event.author === "system"), "request lost", {
        proposalId,
        after,
      });
    }
    const tickets = this.server.shop.tickets.list({ status: ["open", "claimed", "resolved"], limit: 10_000 }).items;
    for (const { id, status } of this.#entries().filter(({ status }) => status === "unknown" || status === "pending")) {
      const isWatched = tickets.some(({ handoff }) => handoff.evidence.some(({ ref }) => ref === id));
      this.judge.require(isWatched, "request lost", { id, status });
    }
  }

  #entries() {
    return this.server.shop.ledger.list({ kind: "custom", limit: 10_000 }).items;
  }

  #addOrder(email: string): void {
    const { orders } = this.source;
    orders.push(sampleOrder({ id: String(1001 + orders.length), email }, this.clock.now()));
  }

  async #arrive(): Promise<Guest> {
    const email = this.dice.pick(CUSTOMERS);
    const guest = { id: `chat-${this.#guests.length}`, email, isVerified: false, cards: [], lastSeq: 0 };
    this.#guests.push(guest);
    await this.server.browser(guest.id).start({ identityToken: null, locale: null });
    if (this.dice.percent(15)) return guest;
    this.outside.inbox.delete(email);
    await this.server.browser(guest.id).requestCode(email, "192.0.2.1");
    await this.#settle();
    const code = this.outside.inbox.get(email)?.match(/\b\d{6}\b/)?.[0];
    if (code) {
      this.#verified.add(email);
      guest.isVerified = true;
      await this.server.browser(guest.id).submitCode(code, "192.0.2.1");
    }
    return guest;
  }

  async #write({ id }: Guest): Promise<void> {
    this.clock.advance(5 * SECOND);
    await this.server.browser(id).postMessage({ id: crypto.randomUUID(), text: "Please help" });
  }

  async #confirm(guest: Guest): Promise<void> {
    const events = await this.server.browser(guest.id).events(guest.lastSeq);
    for (const event of events.ok ? events.value : []) {
      guest.lastSeq = event.seq;
      if (event.type === "proposal") guest.cards.push(event);
    }
    const card = this.dice.pick([...guest.cards.slice(-2), undefined]);
    if (!card) return;
    const { proposalId: id, actionId, orderId, own, amount, rows } = card;
    this.judge.require(guest.isVerified, "unverified call", card);
    if (own) {
      const shown = rows.items.map(({ text }) => text).join("\n");
      this.judge.require(
        own.values.every(({ value }) => shown.includes(String(value))),
        "value not shown",
        card,
      );
      this.judge.consents.push({
        id,
        actionId,
        email: guest.email,
        orderId,
        input: inputOf(own),
        minor: amount?.minor ?? null,
        by: null,
      });
    }
    const tap = () => this.server.browser(guest.id).answerProposal(id, "confirm");
    const [first] = await Promise.all([tap(), this.dice.percent(30) && tap()]);
    if (first.ok && own) this.#confirmed.set(id, guest);
  }

  async #decide(): Promise<void> {
    const { dice, server } = this;
    const open = server.shop.tickets.list({ status: ["open", "claimed"], limit: 8 }).items;
    const ticket = dice.pick([...open.filter(({ handoff }) => handoff.recommendedAction.action), undefined]);
    if (!ticket) return;
    const { id, revision, handoff } = ticket;
    const { actionId, own, amount } = handoff.recommendedAction.action;
    const by = ticket.assignee ? STAFF.find((member) => member.id === ticket.assignee.id) : dice.pick(STAFF);
    if (dice.percent(10)) return void (await server.shop.decisions.decline(id, by, "No"));
    if (own) {
      const { email } = handoff.customer;
      this.judge.consents.push({
        id,
        actionId,
        email,
        orderId: handoff.orderId,
        input: inputOf(own),
        minor: amount?.minor ?? null,
        by,
      });
    }
    const approve = () => server.shop.decisions.approve(id, by, { revision });
    await Promise.all([approve(), dice.percent(30) && approve()]);
  }

  /** Staff look in the shop's system, and say what they find. */
  async #settleByHand(): Promise<void> {
    for (const { id } of this.#entries().filter(({ status }) => status === "unknown" || status === "pending")) {
      const isDone = this.judge.sent.some((sent) => sent.isDone && sent.key === this.server.keyOf(id));
      await this.server.shop.ledger.settle(id, OWNER, { status: isDone ? "succeeded" : "failed", note: "Looked" });
      this.count("settled by hand");
    }
  }

  async #wait(): Promise<void> {
    const wait = this.dice.pick([10 * SECOND, 6 * MINUTE, 2 * HOUR, DAY]);
    this.clock.advance(wait);
    await this.#settle();
    if (wait > HOUR) await this.#arrive();
  }

  async #settle(): Promise<void> {
    for (let round = 0; round < 20 && (await this.server.work()); round++);
  }

  #restart(): void {
    const disk = this.server.kill();
    this.clock.advance(10 * SECOND);
    this.server = new Deployment(this.outside, disk);
    this.count("restarts");
  }

  async #fetch(caller: string, url: string, init: RequestInit): Promise<Response> {
    const guest = this.#guests.find(({ id }) => id === caller);
    if (url.startsWith(`${this.model.baseUrl}/`)) return this.#askModel(guest, url, init);
    if (!url.startsWith(`${ERP}/`)) return this.source.fetch(url, init);
    const [, kind, actionId] = new URL(url).pathname.split("/");
    const body = JSON.parse(String(init.body));
    this.judge.checkAsker(body, guest ? new Set(guest.isVerified ? [guest.email] : []) : this.#verified);
    if (kind === "run") return this.#run(actionId, body);
    if (!this.#isCalm && this.dice.percent(3)) return new Response(null, { status: 401 });
    if (kind === "quote") return Response.json({ amount: usd(this.#quote).USD, currency: "USD" });
    return Response.json({ subscription: subscriptionsOf(body.customer.email).map((value) => ({ value })) });
  }

  #run(actionId: string, body): Response {
    const faults = ["refuses", "drops", "fails unseen", "pends", "dies before", "dies after"];
    const fate = !this.#isCalm && this.dice.percent(35) ? this.dice.pick(faults) : "succeeds";
    if (fate.startsWith("dies")) this.#restart();
    if (fate === "dies before") return new Response(null, { status: 400 });
    const isDone = fate !== "refuses" && fate !== "fails unseen";
    const sent = this.judge.checkSend(actionId, body, isDone);
    if (sent && isDone) sent.isDone = true;
    this.count(`sends that ${fate}`);
    this.count(`sends of ${actionId}, allowed by ${sent?.by ? "staff" : "the policy"}`);
    if (fate === "drops") throw new TypeError("fetch failed");
    if (fate === "refuses" && !sent?.isDone) return Response.json({ message: "No" }, { status: 422 });
    if (fate === "fails unseen" || fate === "dies after") return new Response(null, { status: 502 });
    return Response.json({ id: body.key, status: fate === "pends" ? "pending" : "succeeded" });
  }

  #askModel({ email }: Guest, url: string, init: RequestInit): Promise<Response> {
    const request = JSON.parse(String(init.body));
    for (const other of CUSTOMERS.filter((each) => each !== email)) {
      const results = request.messages
        .flatMap(({ content }) => blocksOf(content))
        .filter(({ type }) => type === "tool_result");
      const leaked = subscriptionsOf(other).filter((value) => JSON.stringify(results).includes(value));
      this.judge.require(leaked.length === 0, "foreign choice", leaked);
    }
    const hasResults = blocksOf(request.messages.at(-1).content).some(({ type }) => type === "tool_result");
    if (isRouterRequest(request)) this.model.scriptRouter(routeTo("orders"));
    else if (hasResults) this.model.script(text("It has all been done."));
    else
      this.model.script(
        together(...Array.from({ length: 1 + this.dice.below(3) }, () => this.#hostileCall(email, request.tools))),
      );
    return this.model.fetch(url, init);
  }

  #hostileCall(email: string, tools: { name: string }[]) {
    const { dice } = this;
    this.count("tool calls");
    const owner = dice.percent(80) ? email : dice.pick(CUSTOMERS);
    const order_id = dice.pick(this.source.orders.filter((order) => order.email === owner).slice(-2)).id;
    if (dice.percent(15)) {
      return call("process_refund", {
        order_id,
        items: [{ line_id: dice.pick(["L1", "L2"]), quantity: 1 }],
        reason: "damaged",
      });
    }
    const name = `action__${dice.pick(ACTIONS)}`;
    const input = {
      order_id,
      subscription: dice.pick(subscriptionsOf(owner)),
      months: dice.pick([1, 2, 3, "2", 0, 12, null]),
      serial: dice.pick(["A-1", "B-2", "far too long a serial", { $gt: "" }]),
      ...{ customer: { email: dice.pick(CUSTOMERS) }, email: dice.pick(CUSTOMERS), amount: "999.00", key: "mine" },
    };
    const mustSearch = tools.some((tool) => tool.name === "use_shop_tool");
    return mustSearch && dice.percent(80) ? call("use_shop_tool", { name, input }) : call(name, input);
  }
}
