import type { Result } from "../../schema/result.ts";

export interface Mail {
  /** The same on every attempt, for services that drop repeats. */
  key: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  /** For a configured sender that has no name. */
  fromName?: string;
  /** In place of the configured one. */
  replyTo?: string;
  /** With its angle brackets. Some services replace it. */
  messageId?: string;
  /** Each value is one line. */
  headers?: Record<string, string>;
}

export type Mailer = (mail: Mail) => Promise<Result<null, "rejected" | "unavailable">>;
