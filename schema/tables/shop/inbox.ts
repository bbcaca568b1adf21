import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { MailAttachment, MailCause, ReceivedMail } from "../../api/inbox.ts";
import type { MailProof } from "../../domain/mail/inbound-mail.ts";
import { bytes } from "../bytes.ts";

/** Every mail that has come in. The raw message is not kept, as it can hold a card number. */
export const inboundMails = sqliteTable(
  "inbound_mails",
  {
    number: integer("number").primaryKey(),
    id: text("id").notNull().unique(),
    /** Its Message-ID, or the digest of a mail that has none. */
    messageId: text("message_id").notNull(),
    /** Of its subject, text and files, which no relay changes. */
    contentDigest: text("content_digest").notNull(),
    /** Empty when it has no From address that can be mailed. */
    address: text("address").notNull(),
    name: text("name").notNull(),
    /** The address that a bounce or a complaint is about. */
    concerns: text("concerns"),
    subject: text("subject").notNull(),
    text: text("text").notNull(),
    language: text("language"),
    /** What an answer's References begins with. */
    references: text("thread_ids", { mode: "json" }).$type<string[]>().notNull(),
    /** `isEvidence` marks those that are offered to the conversation as photos. */
    attachments: text("attachments", { mode: "json" }).$type<(MailAttachment & { isEvidence: boolean })[]>().notNull(),
    proof: text("proof").$type<MailProof>().notNull(),
    state: text("state").$type<ReceivedMail["state"]>().notNull(),
    cause: text("cause").$type<MailCause>(),
    /** The header that gave an automatic mail away. */
    sign: text("sign"),
    conversationId: text("conversation_id"),
    ticketId: text("ticket_id"),
    receivedAt: integer("received_at").notNull(),
  },
  (table) => [
    index("inbound_mails_message").on(table.address, table.messageId),
    index("inbound_mails_sender").on(table.address, table.state, table.receivedAt),
    index("inbound_mails_concerns").on(table.concerns),
    index("inbound_mails_conversation").on(table.conversationId),
    index("inbound_mails_state").on(table.state, table.receivedAt),
  ],
);
export type MailRow = typeof inboundMails.$inferSelect;

/** A mail's files, each in as many parts as a stored value's limit makes of it. */
export const inboundMailParts = sqliteTable(
  "inbound_mail_parts",
  {
    mailId: text("mail_id").notNull(),
    /** An attachment's index, or -1 for the whole text. */
    file: integer("file").notNull(),
    part: integer("part").notNull(),
    bytes: bytes("bytes").notNull(),
  },
  (table) => [primaryKey({ columns: [table.mailId, table.file, table.part] })],
);

/** The mails that went out of a conversation, by which replies and bounces find their way back. */
export const sentMails = sqliteTable(
  "sent_mails",
  {
    number: integer("number").primaryKey(),
    messageId: text("message_id").notNull().unique(),
    /** The signed part of its Reply-To. */
    token: text("token").notNull(),
    conversationId: text("conversation_id").notNull(),
    address: text("address").notNull(),
    /** Set when it held a reply from staff. */
    ticketId: text("ticket_id"),
    sentAt: integer("sent_at").notNull(),
    /** Its letters and digits, by which a reply's quote of it is known. Sealed, as they may hold a credit's code. */
    print: text("print").notNull().default(""),
  },
  (table) => [
    index("sent_mails_address").on(table.address, table.token),
    index("sent_mails_conversation").on(table.conversationId),
  ],
);
