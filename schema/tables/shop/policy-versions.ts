import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const policyVersions = sqliteTable("policy_versions", {
  version: integer("version").primaryKey(),
  /** Null for the default policy. */
  author: text("author"),
  note: text("note"),
  createdAt: integer("created_at").notNull(),
});

/** A version's JSON in pieces, because a policy may be larger than a Durable Object's row. */
export const policyParts = sqliteTable(
  "policy_parts",
  { version: integer("version").notNull(), position: integer("position").notNull(), json: text("json").notNull() },
  (table) => [primaryKey({ columns: [table.version, table.position] })],
);

/** Each member's unpublished edits, in pieces like a version. */
export const policyDrafts = sqliteTable(
  "policy_drafts",
  {
    staffId: text("staff_id").notNull(),
    position: integer("position").notNull(),
    baseVersion: integer("base_version").notNull(),
    json: text("json").notNull(),
  },
  (table) => [primaryKey({ columns: [table.staffId, table.position] })],
);
