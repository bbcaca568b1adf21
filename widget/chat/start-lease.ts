import type { SessionStore } from "../loader/session-store.ts";
import { createSlot } from "../loader/storage.ts";
import { pause } from "../shared/pause.ts";

/** Long enough for one tab's write to reach the others. */
const SETTLE_MS = 100;
const LEASE_MS = 10_000;

/** Waits until this tab alone may start a conversation, or another has started one. Resolves to the lease's release. */
export async function leaseStart(baseUrl: string, sessions: SessionStore): Promise<() => void> {
  const lease = createSlot<number>("localStorage", `handrail:starting:${baseUrl}`);
  let mine = 0;
  while (!sessions.read() && lease.read() !== mine) {
    if (Math.abs(Date.now() - (lease.read() ?? 0)) > LEASE_MS) {
      mine = Date.now() + Math.random();
      lease.write(mine);
    }
    await pause(SETTLE_MS);
  }
  return () => lease.write(null);
}
