import type { ReceivedMail } from "../../../schema/api/inbox.ts";
import type { TicketActivity, TranscriptReply } from "../../../schema/api/staff.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { StoredTrace } from "../../../schema/stored/trace.ts";

export type TimelineItem = { key: string } & (
  | { event: StoredEvent; mail?: ReceivedMail }
  | { mail: ReceivedMail }
  | { steps: StoredTrace[] }
  | { activity: TicketActivity }
);

/** The chat in its own order, with the agent's steps, what staff did and the mail that only they see placed between its events. */
export function buildTimeline(
  { events, trace }: Pick<TranscriptReply, "events" | "trace">,
  activity: TicketActivity[],
  mails: ReceivedMail[],
): TimelineItem[] {
  const items: TimelineItem[] = [];
  const stepsLeft = [...trace];
  const mailById = new Map(mails.map((mail) => [mail.id, mail]));
  const said = new Set(events.map((event) => event.type === "message" && event.messageId));
  const othersLeft = [
    ...activity
      .filter(({ type, messageId }) => type !== "mail_held" || !mailById.has(messageId ?? ""))
      .map((entry) => ({ key: `activity-${entry.id}`, at: entry.at, activity: entry })),
    ...mails.filter(({ id }) => !said.has(id)).map((mail) => ({ key: `mail-${mail.id}`, at: mail.receivedAt, mail })),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));

  function addBefore(next?: StoredEvent): void {
    const steps = takeWhile(stepsLeft, ({ afterSeq }) => !next || afterSeq < next.seq);
    if (steps[0]) items.push({ key: `steps-${steps[0].afterSeq}`, steps });
    items.push(...takeWhile(othersLeft, ({ at }) => !next || at <= next.at));
  }

  for (const event of events) {
    addBefore(event);
    const mail = event.type === "message" ? mailById.get(event.messageId) : undefined;
    items.push({ key: `event-${event.seq}`, event, mail });
  }
  addBefore();
  return items;
}

function takeWhile<Item>(queue: Item[], wanted: (item: Item) => boolean): Item[] {
  const end = queue.findIndex((item) => !wanted(item));
  return queue.splice(0, end === -1 ? queue.length : end);
}
