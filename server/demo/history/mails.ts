import type { Database } from "../../../schema/database.ts";
import { inboundMails } from "../../../schema/tables/shop/inbox.ts";
import { ORIGINAL, storeFile } from "../../shop/inbox/files.ts";
import type { SampleChat } from "./scenes.ts";

type Row = typeof inboundMails.$inferInsert;
type Sample = Pick<Row, "id" | "address" | "subject" | "text" | "proof" | "state" | "receivedAt"> & Partial<Row>;

const encoder = new TextEncoder();

function storeMail(db: Database, mail: Sample, files: Record<string, string> = {}): void {
  const { id, text } = mail;
  const contents = Object.entries(files).map(([name, content]) => ({ name, bytes: encoder.encode(content) }));
  const attachments = contents.map(({ name, bytes }) => {
    return { name, mediaType: "text/plain", size: bytes.length, inline: false, isEvidence: false, photoId: null };
  });
  db.insert(inboundMails)
    .values({ messageId: `<${id}@example.com>`, contentDigest: id, name: "", references: [], attachments, ...mail })
    .run();
  storeFile(db, id, ORIGINAL, encoder.encode(text));
  for (const [index, { bytes }] of contents.entries()) storeFile(db, id, index, bytes);
}

/** The mail that a sample chat began with, if it did. Store it before its ticket opens. */
export function seedMail(db: Database, { id, at, lines, mail }: SampleChat): void {
  if (!mail) return;
  const { files, ...header } = mail;
  storeMail(
    db,
    { ...header, id: `${id}-0`, text: lines[0], state: "taken", conversationId: id, receivedAt: at },
    files,
  );
}

export function seedSetAsideMail(db: Database, at: number): void {
  storeMail(db, {
    id: "sample-auto-reply",
    address: "sample-e@example.com",
    subject: "Sample: out of office",
    text: "I am away until Monday, and will read your mail then.",
    proof: "unproved",
    state: "set_aside",
    cause: "auto_reply",
    sign: "Auto-Submitted: auto-replied",
    receivedAt: at,
  });
}
