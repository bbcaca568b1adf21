import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Grant, Role } from "../../api/staff.ts";
import type { Amounts } from "../../domain/policy.ts";

export const staff = sqliteTable("staff", {
  id: text("id").primaryKey(),
  email: text("email").notNull().unique(),
  name: text("name").notNull(),
  role: text("role").$type<Role>().notNull(),
  /** Null: this account signs in by link only. */
  passwordHash: text("password_hash"),
  approvalLimit: text("approval_limit", { mode: "json" }).$type<Amounts>(),
  active: integer("active", { mode: "boolean" }).notNull().default(true),
  /** Has not chosen a password yet. */
  invited: integer("invited", { mode: "boolean" }).notNull().default(false),
  /** New tickets are mailed to them. */
  ticketAlerts: integer("ticket_alerts", { mode: "boolean" }).notNull().default(false),
  createdAt: integer("created_at").notNull(),
});

/** Cookie sessions and one-time links. Only a digest of each token is kept. */
export const staffTokens = sqliteTable("staff_tokens", {
  digest: text("digest").primaryKey(),
  purpose: text("purpose", { enum: ["session", "link", "invitation", "reset"] }).notNull(),
  /** Null for the link that sets up the first owner. */
  staffId: text("staff_id"),
  /** The member who was shown this link for someone else. */
  issuedBy: text("issued_by"),
  expiresAt: integer("expires_at").notNull(),
});

export const apiTokens = sqliteTable("api_tokens", {
  id: text("id").primaryKey(),
  digest: text("digest").notNull().unique(),
  staffId: text("staff_id").notNull(),
  name: text("name").notNull(),
  role: text("role").$type<Role>().notNull(),
  createdAt: integer("created_at").notNull(),
  lastUsedAt: integer("last_used_at"),
  /** Null: it is not limited, and has all the rights of its role. */
  grants: text("grants", { mode: "json" }).$type<Grant[]>(),
});
