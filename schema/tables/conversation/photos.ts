import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PhotoFile } from "../../domain/photo.ts";
import { bytes } from "../bytes.ts";

export const photos = sqliteTable(
  "conversation_photos",
  {
    conversationId: text("conversation_id").notNull(),
    /** A digest of the bytes, which makes a repeated upload harmless. */
    id: text("id").notNull(),
    mediaType: text("media_type").$type<PhotoFile["mediaType"]>().notNull(),
    /** The first part. */
    bytes: bytes("bytes").notNull(),
    parts: integer("parts").notNull().default(1),
    /** How many of the parts hold the picture that a model is shown. With 0, it cannot be shown one. */
    modelParts: integer("model_parts").notNull().default(1),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.id] })],
);

/** The parts of a photo after its first, from 1. */
export const photoParts = sqliteTable(
  "conversation_photo_parts",
  {
    conversationId: text("conversation_id").notNull(),
    photoId: text("photo_id").notNull(),
    part: integer("part").notNull(),
    bytes: bytes("bytes").notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.photoId, table.part] })],
);
