import { setImmediate as nextTurn } from "node:timers/promises";
import { createClock } from "../support/clock.ts";

export type VirtualTime = ReturnType<typeof takeOverTime>;

/** Replaces `setTimeout` until `restore`, so that the product's and the SDK's own waits run in full and cost nothing. */
export function takeOverTime(start: string) {
  const clock = createClock(start);
  const real = { setTimeout, clearTimeout };
  const timers = new Set<{ at: number; fire(): void }>();

  // The SDK takes the time that a call has used off its deadline, which would make a seed's run vary.
  performance.now = clock.now;
  Object.assign(globalThis, {
    setTimeout(callback, ms = 0, ...args) {
      const at = clock.now() + Math.ceil(ms);
      const timer = { at, fire: () => callback(...args), ref: () => timer, unref: () => timer };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer) || real.clearTimeout(timer),
  });

  return {
    ...clock,
    sleep: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
    /** Lets all that needs no timer run to rest. Nothing here waits for a socket or a disk. */
    async settle(): Promise<void> {
      for (let turn = 0; turn < 2; turn++) await nextTurn();
    },
    /** Moves to the next timer, or to `limit` if that comes first, and fires what is due. */
    step(limit: number): void {
      clock.set(Math.max(clock.now(), Math.min(limit, ...[...timers].map(({ at }) => at))));
      for (const timer of [...timers]) if (timer.at <= clock.now() && timers.delete(timer)) timer.fire();
    },
    restore(): void {
      Object.assign(globalThis, real);
      Reflect.deleteProperty(performance, "now");
    },
  };
}
