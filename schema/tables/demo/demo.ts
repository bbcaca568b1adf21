import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Address, Units } from "../../domain/order.ts";

/** Amounts are in cents, however the API that took the write spells them. */
export type DemoChange =
  | { kind: "refund"; amount: number; lines: Units[] }
  | { kind: "cancel"; amount: number }
  | { kind: "address"; address: Partial<Address> }
  | { kind: "credit"; credited: number }
  | { kind: "replace"; lines: Units[] }
  | { kind: "return"; lines: Units[] }
  | { kind: "exchange"; lines: (Units & { variantId: string })[] };

/** The sample orders are code. A read lays these rows over them. */
export const demoWrites = sqliteTable(
  "demo_writes",
  {
    id: integer("id").primaryKey(),
    orderId: text("order_id").notNull(),
    key: text("key").notNull(),
    change: text("change", { mode: "json" }).$type<DemoChange>().notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("demo_writes_by_order").on(table.orderId)],
);
export type DemoWrite = typeof demoWrites.$inferSelect;

export const demoMail = sqliteTable("demo_mail", {
  id: integer("id").primaryKey(),
  key: text("key").unique(),
  recipient: text("recipient").notNull(),
  subject: text("subject").notNull(),
  text: text("text").notNull(),
  replyTo: text("reply_to"),
  /** The Message-IDs of its thread, with its own last. */
  thread: text("thread").notNull().default(""),
  createdAt: integer("created_at").notNull(),
});
