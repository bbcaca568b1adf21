import { Temporal } from "temporal-polyfill";
import { DAY_MS, localDate } from "./calendar.ts";
import { parseTimeText, type WrittenTime } from "./time-text.ts";
import { abbreviationOffset } from "./zone-abbreviations.ts";

export interface TimeHints {
  /** For times without a zone. Absent: such times are unreadable. */
  timezone?: string;
  /** The field holds a calendar day, so any time of day in it is padding. */
  dateOnly?: boolean;
  /** Settles 03/04/2026. Absent: such a date is read only when one order is possible. */
  dayFirst?: boolean;
}

export type TimeReading =
  | { kind: "instant" | "date"; value: string }
  /** Empty, or a placeholder such as 0 or 9999-12-31. */
  | { kind: "absent"; value: null }
  /** `reason` completes "It could not be read: …" and never quotes the value. */
  | { kind: "unreadable"; value: null; reason: string };

const ABSENT: TimeReading = { kind: "absent", value: null };
const NOT_SET = /^(?:[0\s:./TZ+-]*|-1|9{8}|2147483647|null|none|nil|n\/a|undefined|-?infinity)$/i;
const DOT_NET = /^\\?\/Date\((-?\d+)(?:([+-])(\d\d)(\d\d))?\)\\?\/$/;
const NUMERIC = /^(-?)(\d+)(?:\.(\d+))?$/;
const PACKED = /^(?:\d{8}|\d{14}|(?:19|20)(?:\d{10}|\d{15}))$/;
const MAX_LENGTH = 100;

/** How many of an epoch's digits lie below the millisecond, by its length. Other lengths could be several units. */
const DIGITS_BELOW_MS: Record<number, number> = { 9: -3, 10: -3, 12: 0, 13: 0, 15: 3, 16: 3, 19: 6 };
const EARLIEST_EPOCH = Date.UTC(1990, 0);

/** Reads a source's time as a UTC instant, cut to milliseconds, or as a plain date. It never guesses or throws. */
export function readTime(raw: unknown, hints: TimeHints = {}): TimeReading {
  if (raw === null || raw === undefined) return ABSENT;
  if (typeof raw !== "string" && typeof raw !== "number") return unreadable("it is neither text nor a number");
  const text = String(raw).trim();
  if (text.length > MAX_LENGTH) return unreadable("it is too long to be a time");
  if (NOT_SET.test(text)) return ABSENT;

  const [, wrapped, sign, hours = 0, minutes = 0] = DOT_NET.exec(text) ?? [];
  if (wrapped) return fromEpoch(Number(wrapped), hints, (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes));

  const [, minus, whole, fraction = ""] = NUMERIC.exec(text) ?? [];
  if (whole && !PACKED.test(whole)) return minus ? ABSENT : fromEpochDigits(whole, fraction, hints);

  const written = parseTimeText(text, hints.dayFirst);
  return typeof written === "string" ? unreadable(written) : fromWritten(written, hints);
}

function unreadable(reason: string): TimeReading {
  return { kind: "unreadable", value: null, reason };
}

/** Systems spell "not set" and "never" with the ends of their calendars. */
function outOfRange(year: number, month: number, day: number): TimeReading | null {
  if (year <= 1970 || year >= 2999 || (year === 2099 && month === 12 && day === 31)) return ABSENT;
  return year >= 2200 ? unreadable("its year is implausible") : null;
}

function fromEpochDigits(whole: string, fraction: string, hints: TimeHints): TimeReading {
  const below = DIGITS_BELOW_MS[whole.length];
  // Cut as text: nineteen digits do not fit a double.
  const ms = below === undefined ? 0 : Number(`${whole}${fraction}000`.slice(0, whole.length - below));
  return ms < EARLIEST_EPOCH ? unreadable("the number's unit is unclear") : fromEpoch(ms, hints, 0);
}

function fromEpoch(ms: number, hints: TimeHints, offsetMinutes: number): TimeReading {
  const utc = new Date(ms);
  if (Number.isNaN(utc.getTime())) return unreadable("its year is implausible");
  const excluded = outOfRange(utc.getUTCFullYear(), utc.getUTCMonth() + 1, utc.getUTCDate());
  if (excluded) return excluded;
  if (!hints.dateOnly) return instant(ms);
  const midnight = [ms, ms + offsetMinutes * 60_000].find((candidate) => candidate % DAY_MS === 0);
  if (midnight !== undefined) return date(midnight);
  if (!hints.timezone) return unreadable("its day depends on a time zone, and the source names none");
  return { kind: "date", value: localDate(ms, hints.timezone) };
}

function fromWritten(written: WrittenTime, hints: TimeHints): TimeReading {
  const { year, month, day, weekday, clockMs } = written;
  const excluded = outOfRange(year, month, day);
  if (excluded) return excluded;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day) return unreadable("no such date exists");
  if (weekday !== undefined && weekday !== midnight.getUTCDay()) return unreadable("its weekday contradicts its date");
  if (clockMs === undefined) return date(midnight.getTime());

  const wall = midnight.getTime() + clockMs;
  if (!hints.dateOnly) return fromWallTime(wall, written, hints.timezone);
  // A local midnight that was converted to UTC still means the local day.
  if (clockMs !== 0 && written.offsetMinutes !== undefined && hints.timezone) {
    const ms = wall - written.offsetMinutes * 60_000;
    const local = ms + zoneOffsetMs(ms, hints.timezone);
    if (local % DAY_MS === 0) return date(local);
  }
  return date(wall);
}

/** `wall` is the written date and clock, counted as if they were UTC. */
function fromWallTime(wall: number, written: WrittenTime, sourceZone: string | undefined): TimeReading {
  if (written.offsetMinutes !== undefined) return instant(wall - written.offsetMinutes * 60_000);
  const zone = written.zoneName ?? sourceZone;
  if (written.abbreviation) return fromAbbreviation(wall, written.abbreviation, zone, written.isMailDate);
  if (!zone) return unreadable("it has no time zone, and the source names none");
  const plain = Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, -1));
  try {
    return instant(plain.toZonedDateTime(zone, { disambiguation: "reject" }).epochMilliseconds);
  } catch {
    return unreadable("that local time was skipped or repeated by a clock change");
  }
}

function fromAbbreviation(wall: number, name: string, zone: string | undefined, isMailDate: boolean): TimeReading {
  const offset = abbreviationOffset(name, zone);
  if (offset === undefined) return unreadable("its zone abbreviation is unknown or has several meanings");
  const ms = wall - offset * 60_000;
  if (zone) {
    return zoneOffsetMs(ms, zone) === offset * 60_000
      ? instant(ms)
      : unreadable("its zone abbreviation contradicts the source's time zone");
  }
  // RFC 2822 itself defines the North American abbreviations.
  if (isMailDate && /^[ECMP][SD]T$/.test(name)) return instant(ms);
  return unreadable("it has only a zone abbreviation, and the source names no time zone");
}

function zoneOffsetMs(ms: number, zone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;
}

function instant(ms: number): TimeReading {
  return { kind: "instant", value: new Date(ms).toISOString() };
}

function date(ms: number): TimeReading {
  return { kind: "date", value: new Date(ms).toISOString().slice(0, 10) };
}
