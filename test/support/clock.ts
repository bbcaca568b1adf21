export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A clock that stands still until it is moved. */
export function createClock(start: number | string = Date.now()) {
  let time = new Date(start).getTime();
  return {
    now: () => time,
    advance(milliseconds: number) {
      time += milliseconds;
    },
    set(instant: number | string) {
      time = new Date(instant).getTime();
    },
  };
}
