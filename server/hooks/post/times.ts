import { daysElapsed, localDate, localTime } from "../../normalize/calendar.ts";
import type { ToolContext } from "../../ports/tool.ts";
import { fieldHook } from "./fields.ts";

export const TIME_KEY = /^at$|[a-z]At$/;
const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: "UTC" });
const DISTANCE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export type Clock = Pick<ToolContext, "now" | "policy">;
type Day = { date: string; weekday: string } & ({ daysAgo: number } | { daysAhead: number });

/** Makes each time a UTC instant or a plain date, and does beside it the date arithmetic that models get wrong. */
export const times = fieldHook("times", ({ key, path, value, values }, { context }) => {
  if (!TIME_KEY.test(key)) return null;
  const time = values.time(path, value);
  return time === null ? { [key]: null } : { [key]: time, [`${key}Local`]: dayOf(time, context) };
});

export function dayOf(time: string, { now, policy }: Clock): Day {
  const date = localDate(time, policy.timezone);
  const days = daysElapsed(date, now, policy.timezone);
  return { date, weekday: WEEKDAY.format(new Date(date)), ...(days < 0 ? { daysAhead: -days } : { daysAgo: days }) };
}

/** A time and its day in one text: `2026-11-11T03:30-05:00 (Wednesday, 9 days ago)`. */
export function timeText(time: string, clock: Clock): string {
  const day = dayOf(time, clock);
  const distance = DISTANCE.format("daysAhead" in day ? day.daysAhead : -day.daysAgo, "day");
  return `${localTime(time, clock.policy.timezone)} (${day.weekday}, ${distance})`;
}
