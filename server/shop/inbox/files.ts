import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { inParts } from "../../../schema/tables/bytes.ts";
import { inboundMails as mails, inboundMailParts as parts } from "../../../schema/tables/shop/inbox.ts";

/** The place of a mail's whole text among its files. */
export const ORIGINAL = -1;

export function storeFile(db: Database, mailId: string, file: number, whole: Uint8Array): void {
  let part = 0;
  for (const bytes of inParts(whole)) db.insert(parts).values({ mailId, file, part: part++, bytes }).run();
}

/** Each part is read only when it is asked for. */
export function* fileParts(db: Database, mailId: string, file: number): Generator<Uint8Array<ArrayBuffer>> {
  for (let part = 0; ; part += 1) {
    const place = and(eq(parts.mailId, mailId), eq(parts.file, file), eq(parts.part, part));
    const row = db.select({ bytes: parts.bytes }).from(parts).where(place).get();
    if (!row) return;
    yield row.bytes;
  }
}

export function readFile(db: Database, mailId: string, file: number): Uint8Array<ArrayBuffer> {
  // Copied, as a Buffer can be a view of a pool that it shares.
  return new Uint8Array(Buffer.concat([...fileParts(db, mailId, file)]));
}

/** Call it inside a transaction. */
export function deleteMails(db: Database, which: SQL | undefined): void {
  const ids = db.select({ id: mails.id }).from(mails).where(which);
  db.delete(parts).where(inArray(parts.mailId, ids)).run();
  db.delete(mails).where(which).run();
}
