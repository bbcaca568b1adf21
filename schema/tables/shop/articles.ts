import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const articles = sqliteTable("articles", {
  /** Its rowid in `article_search`. */
  number: integer("number").primaryKey(),
  id: text("id").notNull().unique(),
  title: text("title").notNull(),
  body: text("body").notNull(),
  url: text("url"),
  updatedAt: integer("updated_at").notNull(),
});
