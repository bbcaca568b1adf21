import type { Log } from "../ports/platform.ts";

const MAX_CAUSES = 3;
const FRAME = /^\s+at .+:\d+:\d+\)?$/;

interface LoggedError {
  name: string;
  code?: string;
  frames?: string[];
  cause?: LoggedError;
}

/** Leaves the message out: those of parsers, drivers and a shop's own code quote what they were given. */
function describeError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { name: typeof error };
  const { name, message, stack = "", cause } = error;
  const code = "code" in error ? String(error.code) : "";
  const lines = stack.replace(message, "").split("\n");
  return {
    name,
    code: /^[A-Z][A-Z\d_]+$/.test(code) ? code : undefined,
    frames: lines.filter((line) => FRAME.test(line)).map((line) => line.trim()),
    cause: cause === undefined || depth === MAX_CAUSES ? undefined : describeError(cause, depth + 1),
  };
}

/** One JSON object on one line. */
export function logLine(...[level, message, fields]: Parameters<Log>): string {
  const entry = { at: new Date().toISOString(), level, message, ...fields };
  // Before `stringify`, which would call an error's own `toJSON`.
  const safe = Object.entries(entry).map(([key, value]: [string, unknown]) => [
    key,
    key === "error" || value instanceof Error ? describeError(value) : value,
  ]);
  return JSON.stringify(Object.fromEntries(safe));
}

export const consoleLog: Log = (level, message, fields) => console[level](logLine(level, message, fields));
