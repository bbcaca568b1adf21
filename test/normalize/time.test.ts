import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { addDays, daysElapsed, localDate, startOfDay } from "../../server/normalize/calendar.ts";
import { readTime } from "../../server/normalize/time.ts";

const SECOND = "2025-06-14T16:20:30.000Z";
const MILLI = "2025-06-14T16:20:30.456Z";
const MINUTE = "2025-06-14T16:20:00.000Z";
const DAY = "2025-06-14";
const paris = { timezone: "Europe/Paris" };
const denver = { timezone: "America/Denver" };

const readable = [
  ["2025-06-14T16:20:30Z", SECOND, paris],
  ["2025-06-14t16:20:30z", SECOND],
  ["2025-06-14T16:20Z", MINUTE],
  ["2025-06-14T16:20:30.4569999Z", MILLI],
  ["2025-06-14T16:20:30,456+00", MILLI],
  ["2025-06-14T12:50:30-03:30", SECOND],
  ["2025-06-14 21:50:30+0530", SECOND],
  ["2025-06-14 11:20:30-05", SECOND],
  ["2025-06-14T18:20:30 +2:00", SECOND],
  ["2025-06-14 11:20:30 -0500 CDT", SECOND],
  ["2025-06-14 16:20:30 +0000 UTC", SECOND],
  ["2025-06-14 18:20:30 UTC+2", SECOND],
  ["2025-06-14T18:20:30+02:00[Europe/Paris]", SECOND],
  ["2025-06-14 10:20:30 America/Denver", SECOND, paris],
  ["2025-06-14 18:20:30", SECOND, paris],
  ["2025/06/14 10:20:30", SECOND, denver],
  [1749918030, SECOND],
  [1749918030.4569, MILLI],
  [" 1749918030456 ", MILLI],
  [1749918030456999, MILLI],
  ["1749918030456999999", MILLI],
  ["/Date(1749918030456+0200)/", MILLI],
  ["\\/Date(1749918030456)\\/", MILLI],
  ["Sat, 14 Jun 2025 09:20:30 -0700", SECOND],
  ["14 Jun 2025 16:20 UT", MINUTE],
  ["Sat, 14 Jun 2025 12:20:30 EDT", SECOND],
  ["Sat Jun 14 2025 18:20:30 GMT+0200 (Central European Summer Time)", SECOND],
  ["Sat Jun 14 16:20:30 +0000 2025", SECOND],
  ["14/Jun/2025:16:20:30 +0000", SECOND],
  ["10:20:30 Jun. 14, 2025 MDT", SECOND, denver],
  ["2025-06-14 21:50:30 IST", SECOND, { timezone: "Asia/Kolkata" }],
  ["2025-06-14 17:20:30 IST", SECOND, { timezone: "Europe/Dublin" }],
  ["2025-11-02 01:15:00 MST", "2025-11-02T08:15:00.000Z", denver],
  ["June 14th, 2025 at 6:20 P.M.", MINUTE, paris],
  ["6/14/2025 10:20:30 AM", SECOND, denver],
  ["Jun 14, 2025 12:05am UTC", "2025-06-14T00:05:00.000Z"],
  ["Jun 14, 2025 12 pm UTC", "2025-06-14T12:00:00.000Z"],
  ["14.06.2025 18:20", MINUTE, paris],
  [20250614182030, SECOND, paris],
  ["202506141820", MINUTE, paris],
  ["20250614182030456", MILLI, paris],
  ["20250614182030.4560000", MILLI, paris],
  ["20250614T162030Z", SECOND],
  ["20250614 1020", MINUTE, denver],
  [20250614, DAY],
  ["2025-06-14", DAY, denver],
  ["2025-06-14+02:00", DAY],
  ["14-JUN-2025", DAY],
  ["Saturday, 14 June 2025", DAY],
  ["06/14/2025", DAY],
  ["14-06-2025", DAY],
  ["Sept 9, 2025", "2025-09-09"],
  ["07/07/2025", "2025-07-07"],
  ["05.06.2025", "2025-06-05"],
  ["05/06/2025", "2025-06-05", { dayFirst: true }],
  ["05/06/2025", "2025-05-06", { dayFirst: false }],
  ["2024-02-29", "2024-02-29"],
  ["2025-06-14T00:00:00Z", DAY, { ...denver, dateOnly: true }],
  ["2025-06-14T23:59:59", DAY, { dateOnly: true }],
  ["2025-06-13T22:00:00Z", DAY, { ...paris, dateOnly: true }],
  [1749859200, DAY, { ...denver, dateOnly: true }],
  ["/Date(1749852000000+0200)/", DAY, { dateOnly: true }],
];

const placeholders = [
  ...[null, undefined, "", " ", 0, "0", -1, "N/A", "0000-00-00 00:00:00", "99999999", "99991231235959", "00010101"],
  ...["1970-01-01T00:00:00Z", "1900-01-01", "1753-01-01 00:00:00", "/Date(0)/", "/Date(253402300799999)/"],
];

const unreadable = [
  ["2025-06-14 18:20:30", /no time zone/],
  ["2025-03-09 02:15:00", /clock change/, denver],
  ["2025-10-26T02:15:00", /clock change/, paris],
  ["2025-06-14 10:20:30 MST", /contradicts/, denver],
  ["2025-06-14 10:20:30 PDT", /contradicts/, paris],
  ["2025-01-14 10:20:30 IST", /several meanings/, paris],
  ["2025-06-14 10:20:30 CST", /only a zone abbreviation/],
  ["2025-06-14 10:20:30 Mars/Olympus", /zone is unknown/],
  ["2025-02-29", /no such date/],
  ["2025-04-31T10:00:00Z", /no such date/],
  ["20251301", /no such date/],
  ["06/14/2025", /no such date/, { dayFirst: true }],
  ["2025-06-14T25:00:00Z", /no such time/],
  ["Jun 14, 2025 13:20 pm UTC", /no such time/],
  ["2025-06-14T10:00:00+25:00", /no such offset/],
  ["Mon, 14 Jun 2025 09:20:30 +0000", /weekday/],
  ["05/06/2025", /swapped/, paris],
  ["14/06/25", /format/],
  ["June 2025", /format/],
  ["yesterday", /format/],
  [45822, /unit/],
  ["638855148300000000", /unit/],
  [true, /neither/],
];

describe.each(["UTC", "Pacific/Chatham"])("on a server in %s", (serverZone) => {
  test.each(readable)("%j is %s", (raw, expected, hints = {}) => {
    vi.stubEnv("TZ", serverZone);
    expect(readTime(raw, hints)).toEqual({ kind: expected.includes("T") ? "instant" : "date", value: expected });
  });
});

test.each(placeholders)("%j means not set", (raw) => {
  expect(readTime(raw, paris)).toEqual({ kind: "absent", value: null });
});

test.each(unreadable)("%j is unreadable: %s", (raw, reason, hints = {}) => {
  expect(readTime(raw, hints)).toEqual({ kind: "unreadable", value: null, reason: expect.stringMatching(reason) });
});

test("every common spelling of a random second reads back as that second", () => {
  const property = fc.property(fc.integer({ min: 1e9, max: 4e9 }), (seconds) => {
    const date = new Date(seconds * 1000);
    const packed = date.toISOString().replace(/\D/g, "").slice(0, 14);
    const american = date.toLocaleString("en-US", { timeZone: "UTC", dateStyle: "full", timeStyle: "long" });
    for (const raw of [seconds, `${seconds}000000000`, date.toUTCString(), date.toString(), packed, american]) {
      expect(readTime(raw, { timezone: "UTC" }).value, String(raw)).toBe(date.toISOString());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a damaged time never throws", () => {
  const damage = fc.tuple(fc.constantFrom(...readable), fc.nat(30), fc.nat(3), fc.string({ maxLength: 3 }));
  const property = fc.property(damage, ([[raw], at, cut, insert]) => {
    readTime(String(raw).slice(0, at) + insert + String(raw).slice(at + cut), paris);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("days are counted by the shop's midnights, across a clock change", () => {
  expect(localDate("2025-03-09T06:59:59.000Z", "America/Denver")).toBe("2025-03-08");
  expect(localDate("2025-03-09", "Pacific/Kiritimati")).toBe("2025-03-09");
  expect(daysElapsed("2025-03-08", Date.parse("2025-03-10T05:59:59Z"), "America/Denver")).toBe(1);
  expect(daysElapsed("2025-03-08", Date.parse("2025-03-10T06:00:00Z"), "America/Denver")).toBe(2);
  expect(startOfDay("2025-03-10", "America/Denver")).toBe(Date.parse("2025-03-10T06:00:00Z"));
  expect(addDays("2024-02-28", 2)).toBe("2024-03-01");
});
