import type { ImapConfig } from "../../../../schema/config/mail.ts";
import type { ImapCursor } from "../../../../schema/stored/imap-cursor.ts";
import { DAY_MS } from "../../../normalize/calendar.ts";

/** How far the server's clock may be from ours, and how often `readAt` is stored. */
export const SLACK_MS = 3_600_000;
/** Servers give up on a mail after about this long. */
const LONGEST_JOURNEY_MS = 5 * DAY_MS;

/** The stored cursor, or for a new mailbox one that leaves its earlier mail alone. */
export function cursorFor({ user, folder }: ImapConfig, stored: ImapCursor | null, now: number): ImapCursor {
  const mailbox = `${user}/${folder}`.toLowerCase();
  if (stored?.mailbox === mailbox) return stored;
  if (stored?.previous?.mailbox === mailbox) return stored.previous;
  const fresh = { mailbox, numbering: null, lastUid: 0, lastFoundUid: 0, readAt: now, stuck: [] };
  if (!stored) return { ...fresh, notBefore: now };
  // Mail has been waiting since the first start with a name that opened nothing.
  if (stored.numbering === null) return { ...stored, mailbox };
  // It may be the same mailbox under another name, with mail that came during the restart.
  return { ...fresh, notBefore: Math.max(unreadSince(stored), now - SLACK_MS), previous: stored };
}

/** When UIDs are void, only its arrival tells whether a mail was read. The overlap is dropped as repeats. */
export function unreadSince({ notBefore, readAt, stuck }: ImapCursor): number {
  const oldestUnread = stuck.reduce((oldest, { arrivedAt }) => Math.min(oldest, arrivedAt), readAt - SLACK_MS);
  return Math.max(notBefore, oldestUnread);
}

/** A later UID is new mail, unless a person has moved an old mail into the folder. */
export function arrivedEarlier({ lastFoundUid, notBefore }: ImapCursor, uid: number, arrivedAt: number): boolean {
  return arrivedAt < (uid <= lastFoundUid ? notBefore : notBefore - SLACK_MS);
}

/** A move to another server can give every mail a new time of arrival. */
export function wasWrittenEarlier({ notBefore }: ImapCursor, writtenAt: number): boolean {
  return writtenAt < notBefore - LONGEST_JOURNEY_MS;
}
