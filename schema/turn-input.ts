import type { Answer } from "./events.ts";
import type { WriteStatus } from "./order.ts";

/** Something that happened outside the chat's text, which whoever holds the chat must hear of. */
export type Notice =
  | { type: "verified" }
  | { type: "photo"; photoId: string }
  | { type: "proposal_declined"; summary: string }
  | { type: "proposal_executed"; summary: string; status: WriteStatus }
  | { type: "proposal_in_review"; summary: string }
  /** The customer has already been told why. With `requoted`, a new proposal is in front of them. */
  | { type: "proposal_stale"; summary: string; requoted: boolean };

/** What starts or feeds a turn. */
export type TurnInput = { type: "message"; text: string; answer?: Answer } | Notice;
