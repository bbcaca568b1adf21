import { daysElapsed, localDate } from "../../normalize/calendar.ts";
import { fieldHook } from "./fields.ts";

const TIME_KEY = /^at$|[a-z]At$/;
const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: "UTC" });

/** Makes each time a UTC instant or a plain date, and does beside it the date arithmetic that models get wrong. */
export const times = fieldHook("times", ({ key, path, value, values }, { context: { now, policy } }) => {
  if (!TIME_KEY.test(key)) return null;
  const time = values.time(path, value);
  if (time === null) return { [key]: null };
  const date = localDate(time, policy.timezone);
  const days = daysElapsed(date, now, policy.timezone);
  const distance = days < 0 ? { daysAhead: -days } : { daysAgo: days };
  return { [key]: time, [`${key}Local`]: { date, weekday: WEEKDAY.format(new Date(date)), ...distance } };
});
