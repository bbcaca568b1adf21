import type { Platform } from "../ports/platform.ts";

/** Wraps a driver's transaction so that an asynchronous callback, which would escape it, rolls back and throws. */
export function synchronousOnly(atomically: <Value>(work: () => Value) => Value): Platform["transaction"] {
  return (work) =>
    atomically(() => {
      const value = work();
      if (value instanceof Promise) throw new TypeError("A transaction's callback must not be asynchronous");
      return value;
    });
}
