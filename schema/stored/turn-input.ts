import type { Answer } from "../domain/events.ts";
import type { WriteStatus } from "../domain/order.ts";

interface Tap {
  summary: string;
  /** What the card was made for, where the customer picked another of its options. */
  insteadOf?: string;
  /** The specialist who made the proposal. */
  proposer?: string | null;
}

/** Something that happened outside the chat's text, which whoever holds the chat must hear of. */
export type Notice =
  | { type: "verified" }
  /** `about` is the request that it has joined. */
  | { type: "photo"; photoId: string; about?: string }
  | ({ type: "proposal_declined" } & Tap)
  | ({ type: "proposal_executed"; status: WriteStatus } & Tap)
  | ({ type: "proposal_in_review" } & Tap)
  /** With the photo, a request that was with staff may go ahead, and its new proposal is in front of the customer. */
  | ({ type: "proposal_renewed" } & Tap)
  /** The customer has already been told why. With `requoted`, a new proposal is in front of them. */
  | ({ type: "proposal_stale"; requoted: boolean } & Tap);

/** What starts or feeds a turn. */
export type TurnInput =
  | {
      type: "message";
      text: string;
      /** Staff have seen it and given it back, so it calls for no person any more. */
      handedBack?: true;
      answer?: Answer;
    }
  | Notice;
