import type { ModelFault, ModelStatus } from "../../schema/model-status.ts";
import { prepared } from "../../schema/prepared.ts";
import { breaker } from "../../schema/tables/shop/breaker.ts";
import type { TurnReport } from "../ports/shop-api.ts";
import type { ShopContext } from "./context.ts";
import { isDayBudgetSpent } from "./day-budget.ts";
import type { Policies } from "./policies.ts";

/** Different chats, so that no one customer can switch the model off for the rest. */
const CHATS_TO_OPEN = 3;
const PAUSE_MS = 30_000;

const selectRow = prepared((db) => db.select().from(breaker));
const deleteRow = prepared((db) => db.delete(breaker));

/** Keeps turns away from a model that is failing, and lets one through now and then to see whether it is back. */
export class Breaker {
  readonly #context: ShopContext;
  readonly #policies: Policies;

  constructor(context: ShopContext, policies: Policies) {
    this.#context = context;
    this.#policies = policies;
  }

  record({ conversationId, modelHealth }: TurnReport): void {
    const { db, now } = this.#context.platform;
    if (!modelHealth) return;
    if (modelHealth === "up") {
      deleteRow(db).run();
      return;
    }
    const others = this.#row()?.chats.filter((id) => id !== conversationId) ?? [];
    const chats = [...others, conversationId].slice(-CHATS_TO_OPEN);
    const row = { id: 1, fault: modelHealth, chats, retryAt: now() + PAUSE_MS };
    db.insert(breaker).values(row).onConflictDoUpdate({ target: breaker.id, set: row }).run();
  }

  /** Why this chat's turn must do without the model. The first to ask after a pause is the trial, and is let through. */
  admit(conversationId: string): ModelFault | undefined {
    const { db, now } = this.#context.platform;
    const row = this.#row();
    // A chat that the model has just failed is not sent back to it, even while the breaker is closed.
    if (!row || (row.chats.length < CHATS_TO_OPEN && !row.chats.includes(conversationId))) return undefined;
    if (now() < row.retryAt) return row.fault;
    db.update(breaker)
      .set({ retryAt: now() + PAUSE_MS })
      .run();
    return undefined;
  }

  status(): Pick<ModelStatus, "degraded"> {
    if (isDayBudgetSpent(this.#context, this.#policies.current().policy)) return { degraded: "day_budget" };
    const row = this.#row();
    return { degraded: row && row.chats.length >= CHATS_TO_OPEN ? row.fault : null };
  }

  #row(): typeof breaker.$inferSelect | undefined {
    return selectRow(this.#context.platform.db).get();
  }
}
