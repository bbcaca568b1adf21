import type { Log } from "../ports/platform.ts";

/** One JSON object a line. */
export const consoleLog: Log = (level, message, fields) => {
  const entry = { at: new Date().toISOString(), level, message, ...fields };
  console[level](JSON.stringify(entry, (_key, value: unknown) => (value instanceof Error ? value.stack : value)));
};
