import type { DraftSending } from "../../schema/api/mail-drafts.ts";
import type { StaffMember } from "../../schema/api/staff.ts";
import type { Action } from "../../schema/domain/action.ts";
import type { Answer, Mode, StoredEvent } from "../../schema/domain/events.ts";
import type { LedgerEntry } from "../../schema/domain/ledger.ts";
import type { PhotoFile, PhotoPart } from "../../schema/domain/photo.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import type { Result } from "../../schema/result.ts";
import type { GuidedState } from "../../schema/stored/guided-state.ts";
import type { StoredTrace } from "../../schema/stored/trace.ts";
import type { WaitingDraft } from "./mail-replies.ts";

/** News from the Shop, delivered from its outbox until it is taken. With `noMail`, the customer is mailed another way. */
export type ShopUpdate = News & { noMail?: boolean };

type News =
  /** `code` spends store credit, and is for the customer alone. */
  | { type: "receipt"; entry: LedgerEntry; code?: string }
  /** Takes the chat over. */
  | { type: "staff_reply"; ticketId: string; staffName: string; text: string }
  /** A reply that went to another of the customer's chats. It takes no chat over. */
  | { type: "reply_copied"; staffName: string; text: string }
  /** Staff are done with the ticket, or the customer has `withdrawn` it. It no longer holds the chat. With `toMail`, it goes on by mail. */
  | {
      type: "released";
      ticketId: string;
      instruction: string | null;
      withdrawn?: boolean;
      toMail?: boolean;
      handedBack?: boolean;
    }
  /** The ticket is back in the queue, with nobody. */
  | { type: "requeued"; ticketId: string }
  /** A request has ended with no receipt. */
  | { type: "request_closed"; request: CustomerRequest }
  /** All that an unverified chat hears of its request. */
  | { type: "request_news"; how: "handled" | "closed" }
  /** The entry has answered what was quoted on the action's lines before it. With null, staff have refused it. */
  | { type: "quotes_outdated"; action: Action; entryId: string | null }
  /** Staff turned the request down. It takes no chat over. Only a verified chat is told which `request`. */
  | { type: "declined"; ticketId: string; staffName: string; reason: string; request?: CustomerRequest }
  | { type: "verification_requested"; ticketId: string }
  /** The Shop opened a ticket of its own about this chat. */
  | { type: "ticket_opened"; ticketId: string };

export interface Transcript {
  mode: Mode;
  locale: string;
  events: StoredEvent[];
  trace: StoredTrace[];
  mailTo: string | null;
}

/** What a fork begins with: another chat's events, from its first on, their photos and its place in the menu. */
export interface History {
  events: StoredEvent[];
  photos: (PhotoFile & { id: string })[];
  guided: GuidedState | null;
}

/** What was tapped to make a message, and where the menu stood before it. */
export interface ReplayPoint {
  answer: Answer | null;
  guided: GuidedState | null;
}

export type DraftOutcome = Promise<Result<null, "conflict" | "invalid_input">>;

/** One chat, as the Shop and staff reach it. Customers come through a channel. */
export interface ConversationApi {
  /** For the Shop. A repeated `updateId` is ignored. */
  receive(updateId: string, update: ShopUpdate): Promise<void>;
  /** For staff, so without the codes of store credit. Null when there is no such chat. */
  transcript(): Promise<Transcript | null>;
  /** For staff. Silences the agent, and gives the ticket that holds the chat, which is opened if need be. */
  yieldToStaff(staffName: string): Promise<Result<string, "not_found">>;
  /** For staff. The agent's draft of a mail, if it waits on this ticket. */
  draft(ticketId: string): Promise<WaitingDraft | null>;
  sendDraft(ticketId: string, sending: DraftSending, by: StaffMember): DraftOutcome;
  discardDraft(ticketId: string, draftId: string, by: StaffMember): DraftOutcome;
  replayPoint(seq: number): Promise<ReplayPoint>;
  photoIds(): Promise<string[]>;
  /** For the Shop. Deletes all of the chat. False, with nothing deleted, while it is at work. */
  erase(): Promise<boolean>;
  /** For the Shop. Takes an address that was only claimed or left out of a chat that is somebody else's. */
  forgetAddress(email: string): Promise<void>;
  contactAddress(): Promise<string | null>;
  /** Parts count from 0. */
  photoForStaff(photoId: string, part: number): Promise<Result<PhotoPart, "not_found">>;
  /** As much of each as a model is shown. One that it is not shown has no bytes. */
  photosForFork(photoIds: string[]): Promise<History["photos"]>;
}
