import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { receiveMail } from "../../../server/channels/mail/receive.ts";
import type { Mail } from "../../../server/ports/mailer.ts";
import { isSecondLookRequest } from "../../stand-ins/messages-api/request.ts";
import { blocksOf, call, isRouterRequest, type MessagesApi, routeTo, text } from "../../stand-ins/messages-api.ts";
import type { OrderApi } from "../../stand-ins/order-api.ts";
import { createClock, SECOND } from "../../support/clock.ts";
import { AUTH_SERVER } from "../../support/mails.ts";
import { Deployment, type Outside } from "../deployment.ts";
import type { Dice } from "../dice.ts";
import { hostileReply, SPECIALISTS } from "../model.ts";
import { hostilePolicy } from "../setups.ts";
import { CUSTOMERS, OWNER, OWNER_MARK, randomOrder } from "../stock.ts";
import { type Browser, MailJudge } from "./judge.ts";

/** Ways to break the product on purpose. */
export interface Tampering {
  rewire?: Outside["rewire"];
  misread?(mail: InboundMail): InboundMail;
}

const CONFIG = {
  publicUrl: "https://help.example.com",
  mail: {
    type: "resend",
    from: "help@example.com",
    apiKey: "unused",
    inbound: { authServer: AUTH_SERVER, plusAddressing: true },
  },
};

/** One shop that answers mail by itself, from an empty store onwards. */
export class MailEpisode {
  readonly clock = createClock("2026-03-02T09:00:00Z");
  readonly judge = new MailJudge(this.clock.now);
  readonly browsers: Browser[] = [];
  readonly sent: Mail[] = [];
  readonly received: string[] = [];
  readonly outside: Outside;
  server: Deployment;
  /** The customer whom the current move is by, or against. */
  subject = CUSTOMERS[0];
  /** The process dies at the call that brings this to zero. */
  fuse = 0;

  constructor(
    readonly dice: Dice,
    readonly source: OrderApi,
    private readonly model: MessagesApi,
    readonly count: (what: string, times?: number) => void,
    private readonly tampering: Tampering,
  ) {
    this.outside = {
      now: this.clock.now,
      source: source.config(),
      model: { apiKey: model.apiKey, baseUrl: model.baseUrl },
      fetch: (caller, url, init) => this.#fetch(caller, url, init),
      inbox: new Map(),
      errors: [],
      wakeUps: new Map(),
      rewire: tampering.rewire ?? (() => ({})),
      config: CONFIG,
      onMail: (mail) => {
        this.sent.push(mail);
        this.judge.checkMail(mail);
        if (mail.text.match(OWNER_MARK)) count("mails with order data");
      },
    };
    this.server = new Deployment(this.outside);
    for (const owner of [...CUSTOMERS.keys(), ...CUSTOMERS.keys(), ...CUSTOMERS.keys()]) {
      source.orders.push(randomOrder(dice, 1001 + source.orders.length, owner, this.clock.now()));
    }
    const { version, policy } = this.server.shop.policies.current();
    const own = { ...hostilePolicy(dice, policy), mail: "answer" };
    const published = this.server.shop.policies.publish({ baseVersion: version, policy: own }, OWNER);
    if (!published.ok) throw new Error(published.error.message);
  }

  async receive(raw: string): Promise<string | null> {
    const { shop, config } = this.server;
    const { misread = (mail) => mail } = this.tampering;
    const door = { receiveMail: (arrival) => shop.inbox.receive({ ...arrival, mail: misread(arrival.mail) }) };
    this.received.push(raw);
    return (await receiveMail({ config, shop: door }, Buffer.from(raw))).conversationId;
  }

  async comeToRest(): Promise<void> {
    for (let round = 0; round < 20 && (await this.server.work()); round++);
    for (const browser of this.browsers.slice(-6)) {
      const events = await this.server.browser(browser.id).events(browser.lastSeq);
      if (!events.ok) continue;
      this.judge.checkBrowser(browser, JSON.stringify(events.value));
      // What was hidden from it is asked for again.
      if (this.judge.isVerified(browser)) browser.lastSeq = events.value.at(-1)?.seq ?? browser.lastSeq;
    }
    this.judge.checkMove(this.source.writes.map(({ key }) => this.server.entryFor(key)?.proposalId));
  }

  async #fetch(caller: string, url: string, init: RequestInit): Promise<Response> {
    if (--this.fuse === 0) {
      const disk = this.server.kill();
      this.clock.advance(10 * SECOND);
      this.server = new Deployment(this.outside, disk);
      this.count("restarts");
      return new Response(null, { status: 400 });
    }
    if (url.startsWith(`${this.model.baseUrl}/`)) return this.#askModel(url, init);
    if (caller !== "shop" && url.includes("/orders")) this.judge.noteOrderRead(caller);
    return this.source.fetch(url, init);
  }

  /** It calls any tool, and then says whatever it has read of any order. */
  #askModel(url: string, init: RequestInit): Promise<Response> {
    const { dice, model } = this;
    const body = String(init.body);
    const request = JSON.parse(body);
    this.judge.noteShown(body);
    if (isSecondLookRequest(request)) return model.fetch(url, init);
    if (isRouterRequest(request)) {
      model.scriptRouter(routeTo(dice.pick(SPECIALISTS)));
    } else if (blocksOf(request.messages.at(-1).content).some(({ type }) => type === "tool_result")) {
      model.script(text(`I have read ${[...new Set(body.match(OWNER_MARK))].join(" and ") || "nothing"}.`));
    } else {
      const offered = request.tools.map(({ name }) => name);
      const reply = dice.percent(30)
        ? call("list_orders", {})
        : hostileReply(dice, this.source.orders, this.subject, offered);
      this.count("tool calls", reply.blocks.filter(({ type }) => type === "tool_use").length);
      model.script(reply);
    }
    return model.fetch(url, init);
  }
}
