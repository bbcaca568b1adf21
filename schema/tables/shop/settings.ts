import { sqliteTable, text } from "drizzle-orm/sqlite-core";

export const settings = sqliteTable("settings", {
  name: text("name", {
    enum: [
      "stamp",
      "secret",
      "backupAt",
      "contactsUnreadBelow",
      "endingsUnreadBelow",
      "pseudonymKey",
      "sweepAt",
      "imapCursor",
      "resendFault",
      "plusTrial",
    ],
  }).primaryKey(),
  value: text("value").notNull(),
});
