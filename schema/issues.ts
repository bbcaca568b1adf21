import type { z } from "zod";
import type { Issue } from "./result.ts";

/** Options for `safeParse` that word a missing field plainly. */
export const PLAIN_ERRORS: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "Is required" : undefined),
};

/** One issue per faulty field. An unknown field is named in the path, so that a form or a file can point at it. */
export function toIssues(error: z.ZodError): Issue[] {
  return error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({ path: [...issue.path, key].join("."), message: "Is not a known field" }))
      : [{ path: issue.path.join("."), message: issue.message }],
  );
}
