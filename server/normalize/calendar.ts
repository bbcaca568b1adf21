import { Temporal } from "temporal-polyfill";

export const DAY_MS = 86_400_000;

/** Epoch milliseconds, a UTC instant or a plain date. */
type Moment = number | string;

const MAX_OFFSETS = 20_000;
/** Zones' offsets at UTC midnights. Asking the zone takes far longer than a whole policy decision. */
const midnightOffsets = new Map<string, Map<number, number>>();

function offsetAt(time: number, timezone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timezone).offsetNanoseconds / 1e6;
}

function offsetAtMidnight(day: number, timezone: string): number {
  const offsets = midnightOffsets.get(timezone) ?? new Map<number, number>();
  const known = offsets.get(day);
  if (known !== undefined) return known;
  if (offsets.size >= MAX_OFFSETS) offsets.clear();
  const offset = offsetAt(day * DAY_MS, timezone);
  midnightOffsets.set(timezone, offsets.set(day, offset));
  return offset;
}

function offsetOf(time: number, timezone: string): number {
  const day = Math.floor(time / DAY_MS);
  const offset = offsetAtMidnight(day, timezone);
  const clocksChange = offset !== offsetAtMidnight(day + 1, timezone);
  return clocksChange ? offsetAt(time, timezone) : offset;
}

function isPlainDate(moment: Moment): moment is string {
  return typeof moment === "string" && !moment.includes("T");
}

/** The calendar day of a moment in a zone, counted from 1970. A plain date is the same day everywhere. */
export function localDay(moment: Moment, timezone: string): number {
  const time = typeof moment === "number" ? moment : Date.parse(moment);
  return Math.floor((time + (isPlainDate(moment) ? 0 : offsetOf(time, timezone))) / DAY_MS);
}

/** To the minute, as a clock in the zone shows it: `2026-11-11T03:30-05:00`. A plain date stays one. */
export function localTime(moment: string, timezone: string): string {
  if (isPlainDate(moment)) return moment;
  const time = Date.parse(moment);
  const offset = offsetOf(time, timezone);
  const hoursAndMinutes = new Date(Math.abs(offset)).toISOString().slice(11, 16);
  return `${new Date(time + offset).toISOString().slice(0, 16)}${offset < 0 ? "-" : "+"}${hoursAndMinutes}`;
}

export function localDate(moment: Moment, timezone: string): string {
  return isPlainDate(moment) ? moment : addDays("1970-01-01", localDay(moment, timezone));
}

/** Local midnights passed between two moments, whatever the clocks did. Negative when `from` is the later one. */
export function daysElapsed(from: Moment, to: Moment, timezone: string): number {
  return localDay(to, timezone) - localDay(from, timezone);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The first instant of a plain date in a zone, in epoch milliseconds. */
export function startOfDay(date: string, timezone: string): number {
  return Temporal.PlainDate.from(date).toZonedDateTime(timezone).epochMilliseconds;
}
