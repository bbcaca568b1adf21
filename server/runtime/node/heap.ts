import { constants, type PerformanceEntry, PerformanceObserver } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const HEADROOM_BYTES = 160_000_000;

/**
 * Left alone, V8 collects a busy server's whole heap every few seconds, and each time holds up every chat. This lets
 * a fixed amount of garbage gather first. V8 takes that only as a share of what is live, so the share is kept in step.
 */
export function spaceOutCollections(): void {
  const adjust = (): void => {
    const percent = Math.ceil((100 * HEADROOM_BYTES) / getHeapStatistics().used_heap_size);
    setFlagsFromString(`--heap-growing-percent=${percent}`);
  };
  adjust();
  new PerformanceObserver((list) => {
    if (list.getEntries().some(isWholeCollection)) adjust();
  }).observe({ type: "gc" });
}

function isWholeCollection(entry: PerformanceEntry & { detail?: unknown }): boolean {
  return (entry.detail as { kind: number }).kind === constants.NODE_PERFORMANCE_GC_MAJOR;
}
