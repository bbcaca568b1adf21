import type { JSX } from "preact";

const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  ai: "M11 4q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8zM19 3v4M17 5h4",
  guided: "M9 7h11M9 12h11M9 17h11M4.5 7H5M4.5 12H5M4.5 17H5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 20q1-5 7-5t7 5",
  close: "m6 6 12 12M18 6 6 18",
  photo: "M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  send: "M12 19V5m-6 6 6-6 6 6",
  stop: "M6.5 6.5h11v11h-11z",
  down: "M12 5v14m-6-6 6 6 6-6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${CIRCLE}M12 7.5V12l3 2`,
  alert: `${CIRCLE}M12 8v4.5M12 16v.1`,
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  mail: "M3.5 6h17v12h-17zM4 7l8 6 8-6",
  parcel: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  back: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  article: "M6 3h8l4 4v14H6zM9.5 12h5M9.5 16h5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
