import type { Database } from "../../../schema/database.ts";
import type { Policy } from "../../../schema/policy.ts";
import type { Backtest } from "../../../schema/policy-versions-api.ts";
import { lastPosition } from "../ledger/cases.ts";
import { historyBetween } from "./history.ts";
import { Replay } from "./replay.ts";

const SLICE = 1000;

/** Replays the cases stored by now, and lets other work run between slices. It writes nothing. */
export async function backtest(db: Database, policy: Policy, limit: number): Promise<Backtest> {
  const replay = new Replay(policy);
  const end = lastPosition(db);
  for (let first = 0; first <= end; first += SLICE) {
    for (const step of historyBetween(db, first, Math.min(end, first + SLICE - 1))) {
      if ("position" in step) replay.decide(step);
      else replay.count(step);
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return replay.result(limit);
}
