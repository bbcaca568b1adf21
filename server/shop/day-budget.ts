import { gte, sum } from "drizzle-orm";
import type { Policy } from "../../schema/policy.ts";
import { modelUsage } from "../../schema/tables/shop/conversation-index.ts";
import { localDate, startOfDay } from "../normalize/calendar.ts";
import { isSpent } from "../rules/budget.ts";
import type { ShopContext } from "./context.ts";

/** Counts the turns that have ended since the shop's midnight. */
export function isDayBudgetSpent({ platform: { db, now } }: ShopContext, { budgets, timezone }: Policy): boolean {
  if (budgets.day === null) return false;
  const today = db
    .select({ microdollars: sum(modelUsage.microdollars).mapWith(Number) })
    .from(modelUsage)
    .where(gte(modelUsage.at, startOfDay(localDate(now(), timezone), timezone)))
    .get();
  return isSpent(budgets.day, today?.microdollars ?? 0);
}
