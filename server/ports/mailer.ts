import type { Result } from "../../schema/result.ts";

export interface Mail {
  /** The same on every attempt, for services that drop repeats. */
  key: string;
  to: string;
  subject: string;
  text: string;
  html: string;
}

export type Mailer = (mail: Mail) => Promise<Result<null, "rejected" | "unavailable">>;
