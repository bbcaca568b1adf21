import { Deployment, type Outside } from "../hostile/deployment.ts";
import type { Dice } from "../hostile/dice.ts";
import type { MessagesApi } from "../stand-ins/messages-api.ts";
import type { OrderApi } from "../stand-ins/order-api.ts";
import { SECOND } from "../support/clock.ts";
import { withoutPhotos } from "../support/photos.ts";
import { FlakyModel } from "./flaky-model.ts";
import type { VirtualTime } from "./virtual-time.ts";

const WAKE_PAUSE_MS = 50;

/** One shop from an empty store onwards, whose model fails and whose process dies. */
export class World {
  readonly model: FlakyModel;
  readonly outside: Outside;
  server: Deployment;
  #mustDie = false;

  constructor(
    readonly dice: Dice,
    readonly time: VirtualTime,
    readonly source: OrderApi,
    api: MessagesApi,
    readonly count: (what: string) => void,
    rewire: Outside["rewire"] = () => ({}),
  ) {
    this.model = new FlakyModel(api, dice, count, () => {
      this.#mustDie = true;
    });
    this.outside = {
      now: time.now,
      source: source.config(),
      model: { apiKey: api.apiKey, baseUrl: api.baseUrl },
      fetch: (_caller, url, init) =>
        url.startsWith(`${api.baseUrl}/`) ? this.model.fetch(url, init) : this.#callSource(url, init),
      inbox: new Map(),
      errors: [],
      wakeUps: new Map(),
      rewire,
    };
    this.server = new Deployment(this.outside);
    const { policies } = this.server.shop;
    const { version, policy } = policies.current();
    const refunds = { ...policy.refunds, ...withoutPhotos.refunds };
    const published = policies.publish(
      { baseVersion: version, policy: { ...policy, mode: "automatic", refunds } },
      { id: "sample-owner", name: "Sample Owner", role: "owner", approvalLimit: null },
    );
    if (!published.ok) throw new Error(published.error.message);
  }

  /** Plays the runtime until `work` is done: fires timers and stored wake-ups, and restarts the process. */
  async runUntil(work: Promise<unknown>): Promise<void> {
    const { wakeUps } = this.outside;
    let done = false;
    const finish = (): void => {
      done = true;
    };
    work.then(finish, finish);
    for (await this.time.settle(); !done; await this.time.settle()) {
      if (this.#mustDie) this.#restart();
      // The pause keeps a wake-up that stays due, while its work waits for a timer, from holding time still.
      const nextWakeUp = Math.min(...[...wakeUps.values()].map((at) => at ?? Infinity));
      this.time.step(Math.max(nextWakeUp, this.time.now() + WAKE_PAUSE_MS));
      for (const [owner, at] of [...wakeUps]) {
        if (at === null || at > this.time.now()) continue;
        wakeUps.delete(owner);
        void (owner === "shop" ? this.server.shop.wake() : this.server.conversation(owner).advance());
      }
    }
    await work;
  }

  #restart(): void {
    this.#mustDie = false;
    const disk = this.server.kill();
    this.time.advance(2 * SECOND);
    this.server = new Deployment(this.outside, disk);
    this.count("restarts");
  }

  /** A kill here falls in the middle of a tool, or between a payment and its record. */
  async #callSource(url: string, init: RequestInit): Promise<Response> {
    const response = await this.source.fetch(url, init);
    if (!this.dice.percent(init.method === "POST" ? 10 : 1)) return response;
    this.count(`fault: kill in a source ${init.method === "POST" ? "write" : "read"}`);
    this.#mustDie = true;
    return new Promise(() => {});
  }
}
