import type { Result } from "../../schema/result.ts";

export interface Parcel {
  /** The same on every attempt. */
  id: string;
  target: string;
  payload: string;
}

/** `rejected` is final. `unavailable` is tried again, and so is a throw. */
export type Attempt = Promise<Result<null, "rejected" | "unavailable">>;

/** One way out of the Shop. */
export interface Channel {
  send(parcel: Parcel): Attempt;
  /** The wait between attempts doubles from a second up to this many milliseconds. */
  longestWait: number;
}

export const SEND_TIMEOUT = 10_000;
