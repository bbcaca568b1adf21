import { conversationIndex, modelUsage, reportedTurns } from "../../schema/tables/shop/conversation-index.ts";
import type { TurnReport } from "../ports/shop-api.ts";
import type { ShopContext } from "./context.ts";

/** Notes a chat's state and what its turn cost. A repeated report changes nothing. */
export function recordTurn({ platform }: ShopContext, report: TurnReport): void {
  const { db, now, transaction } = platform;
  const { conversationId, turnId, mode, customerEmail, rating } = report;
  transaction(() => {
    const isNew = db.insert(reportedTurns).values({ conversationId, turnId }).onConflictDoNothing().returning().get();
    if (!isNew) return;
    const at = now();
    // A chat keeps its customer when their verification lapses.
    const state = { mode, lastTurnAt: at, ...(customerEmail !== null && { customerEmail }), ...(rating && { rating }) };
    db.insert(conversationIndex)
      .values({ id: conversationId, firstTurnAt: at, ...state })
      .onConflictDoUpdate({ target: conversationIndex.id, set: state })
      .run();
    for (const usage of report.usage)
      db.insert(modelUsage)
        .values({ ...usage, conversationId, at })
        .run();
  });
}
