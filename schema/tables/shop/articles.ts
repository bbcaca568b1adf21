import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const articles = sqliteTable("articles", {
  /** Gives the rowids of its sections in `article_search`. */
  number: integer("number").primaryKey(),
  id: text("id").notNull().unique(),
  title: text("title").notNull(),
  body: text("body").notNull(),
  url: text("url"),
  revision: integer("revision").notNull().default(1),
  updatedAt: integer("updated_at").notNull(),
});

export const unansweredQuestions = sqliteTable(
  "unanswered_questions",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    /** Its search words, sorted, so that two wordings of one question count together. */
    terms: text("terms").notNull().unique(),
    question: text("question").notNull(),
    count: integer("count").notNull(),
    lastAskedAt: integer("last_asked_at").notNull(),
  },
  (table) => [index("unanswered_questions_by_time").on(table.lastAskedAt)],
);
