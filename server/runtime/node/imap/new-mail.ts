import type { ImapFlow } from "imapflow";
import type { ImapCursor } from "../../../../schema/stored/imap-cursor.ts";
import { MAX_MAIL_BYTES } from "../../../channels/mail/receive.ts";
import { type RawMail, START_BYTES } from "../../../channels/mail/ways/read-raw.ts";
import { DAY_MS } from "../../../normalize/calendar.ts";
import { arrivedEarlier, unreadSince, wasWrittenEarlier } from "./cursor.ts";
import { ImapFault } from "./imap-server.ts";

export type Listed = ImapCursor["stuck"][number];

const BY_UID = { uid: true };

/** NaN for a time that is missing or cannot be read, which is then earlier than nothing. */
function timeOf(date: Date | string | undefined): number {
  return new Date(date ?? Number.NaN).getTime();
}

/** The cursor under UIDs that it has not seen: at the first connection, and after a rebuild or a move. */
export async function renumber(client: ImapFlow, cursor: ImapCursor, numbering: string): Promise<ImapCursor> {
  const notBefore = unreadSince(cursor);
  const last = await client.fetchOne("*", BY_UID);
  const lastFoundUid = last ? last.uid : 0;
  // A search goes by whole days, in the server's time zone.
  const recent = await client.search({ since: new Date(notBefore - 2 * DAY_MS) }, BY_UID);
  if (!recent) throw new ImapFault("The IMAP server refused to search the folder for recent mail.");
  const lastUid = Math.min(lastFoundUid, (recent[0] ?? Number.POSITIVE_INFINITY) - 1);
  return { ...cursor, numbering, lastUid, lastFoundUid, notBefore, stuck: [], previous: undefined };
}

/** Flags play no part, so a mail that a person has opened is listed too. `lastUid` counts old mail as well. */
export async function listNew(client: ImapFlow, cursor: ImapCursor): Promise<{ mails: Listed[]; lastUid: number }> {
  // Some servers refuse a range in an empty folder.
  const isEmpty = client.mailbox && client.mailbox.exists === 0;
  const rows = isEmpty ? [] : await client.fetchAll(`${cursor.lastUid + 1}:*`, { internalDate: true }, BY_UID);
  // A range that ends in * always holds the last mail, and the server adds a row for each flag that has changed.
  const later = rows.filter((row) => row.uid > cursor.lastUid && (row.internalDate || !row.flags));
  const listed = later
    .map(({ uid, internalDate }) => ({ uid, arrivedAt: timeOf(internalDate) || Date.now() }))
    .sort((a, b) => a.uid - b.uid);
  return {
    mails: listed.filter(({ uid, arrivedAt }) => !arrivedEarlier(cursor, uid, arrivedAt)),
    lastUid: listed.at(-1)?.uid ?? cursor.lastUid,
  };
}

/** Null for a mail that has left the folder, or proves to be old. */
export async function download(client: ImapFlow, cursor: ImapCursor, uid: number): Promise<RawMail | null> {
  const facts = await client.fetchOne(String(uid), { size: true, envelope: uid <= cursor.lastFoundUid }, BY_UID);
  if (!facts || wasWrittenEarlier(cursor, timeOf(facts.envelope?.date))) return null;
  // Exchange only estimates the size, so the bytes have the last word.
  const maxLength = (facts.size ?? 0) > 2 * MAX_MAIL_BYTES ? START_BYTES : MAX_MAIL_BYTES + 1;
  const mail = await client.fetchOne(String(uid), { source: { maxLength } }, BY_UID);
  const source = mail ? mail.source : undefined;
  if (!source) throw new ImapFault("The IMAP server listed a mail, but did not give it.");
  const tooLarge = source.length >= maxLength;
  return { raw: tooLarge ? source.subarray(0, START_BYTES) : source, tooLarge };
}
