import { Backoff, WAIT_FOR_STORE_MS } from "../ports/backoff.ts";
import type { ShopContext, Timed } from "./context.ts";

const FIRST_WAIT_MS = 250;

/** The Shop's timed modules. One that fails waits longer each time and holds up no other. */
export class Timetable {
  readonly #platform: ShopContext["platform"];
  readonly #modules: { module: Timed; backoff: Backoff; heldUntil: number }[] = [];

  constructor(platform: ShopContext["platform"]) {
    this.#platform = platform;
  }

  get stalled(): boolean {
    return this.#modules.some(({ backoff }) => backoff.stalled);
  }

  push(...modules: Timed[]): void {
    for (const module of modules) this.#modules.push({ module, backoff: new Backoff(FIRST_WAIT_MS), heldUntil: 0 });
  }

  nextDue(): number | null {
    const times = this.#modules.flatMap(({ module, backoff, heldUntil }) => {
      const due = module.nextDue();
      return due === null ? [] : Math.max(due, backoff.retryAt, heldUntil);
    });
    return times.length > 0 ? Math.min(...times) : null;
  }

  /** Runs them side by side, and calls `afterEach` as each one succeeds. Never rejects. */
  async runDue(afterEach: () => void): Promise<void> {
    const { now, disk, log } = this.#platform;
    await Promise.all(
      this.#modules.map(async (entry) => {
        const { module, backoff } = entry;
        if (backoff.retryAt > now()) return;
        entry.heldUntil = module.freesRoom || disk.isWritable() ? 0 : now() + WAIT_FOR_STORE_MS;
        if (entry.heldUntil) return;
        try {
          await module.runDue();
          backoff.succeed();
          afterEach();
        } catch (error) {
          backoff.fail(now());
          log("error", "Work that was due in the Shop failed", { error });
        }
      }),
    );
  }
}
