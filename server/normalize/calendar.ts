import { Temporal } from "temporal-polyfill";

export const DAY_MS = 86_400_000;

/** Epoch milliseconds, a UTC instant or a plain date. */
type Moment = number | string;

/** The calendar day of a moment in a zone. A plain date is the same day everywhere. */
export function localDate(moment: Moment, timezone: string): string {
  if (typeof moment === "string" && !moment.includes("T")) return moment;
  const instant = Temporal.Instant.fromEpochMilliseconds(new Date(moment).getTime());
  return instant.toZonedDateTimeISO(timezone).toPlainDate().toString();
}

/** Local midnights passed between two moments, whatever the clocks did. Negative when `from` is the later one. */
export function daysElapsed(from: Moment, to: Moment, timezone: string): number {
  return (Date.parse(localDate(to, timezone)) - Date.parse(localDate(from, timezone))) / DAY_MS;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The first instant of a plain date in a zone, in epoch milliseconds. */
export function startOfDay(date: string, timezone: string): number {
  return Temporal.PlainDate.from(date).toZonedDateTime(timezone).epochMilliseconds;
}
