import type { DraftSending } from "../../schema/api/mail-drafts.ts";
import type { StaffMember } from "../../schema/api/staff.ts";
import type { PhotoPart } from "../../schema/domain/photo.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type {
  ConversationApi,
  DraftOutcome,
  History,
  ReplayPoint,
  ShopUpdate,
  Transcript,
} from "../ports/conversation-api.ts";
import type { WaitingDraft } from "../ports/mail-replies.ts";
import { ChatContext, type ConversationServices } from "./chat-context.ts";
import { NO_FACTS } from "./context/case-facts.ts";
import { yieldToStaff } from "./handoff/modes.ts";
import { discardDraft, readDraft, sendDraft } from "./mail/drafts.ts";
import { isByMail } from "./mail/state.ts";
import { photosOf } from "./proposals/complaints.ts";
import { applyShopUpdate } from "./shop-updates.ts";
import { eraseChat, forgetAddress, owesTheShop } from "./store/erasure.ts";
import { adoptHistory, photosForFork, readReplayPoint } from "./store/fork.ts";
import { readPhoto } from "./store/photo-files.ts";
import { Runner } from "./turn/advance.ts";
import { expireWhatIsDue } from "./turn/timers.ts";

/**
 * One chat. Each call stores what happened and returns; `advance()` then does what the rows ask for. The Shop and
 * staff call it directly, and a customer through a channel's `Visit`.
 */
export class Conversation implements ConversationApi {
  readonly chat: ChatContext;
  readonly runner: Runner;
  #openCalls = 0;

  constructor(id: string, services: ConversationServices) {
    this.chat = new ChatContext(id, services);
    this.runner = new Runner(this.chat);
  }

  /** Nothing in memory is in use, so the object may be dropped and made again. */
  get idle(): boolean {
    const isFollowed = this.chat.channels.some(({ isConnected }) => isConnected);
    return this.#openCalls === 0 && !this.runner.running && !this.runner.failing && !isFollowed;
  }

  advance(): Promise<void> {
    return this.runner.advance();
  }

  close(): Promise<void> {
    for (const channel of this.chat.channels) channel.disconnect();
    return this.runner.stop();
  }

  /** For the channel that a chat begins on, inside a write. */
  create(locale: string | null, history?: History): void {
    const now = this.chat.platform.now();
    this.chat.store.create({
      createdAt: now,
      activeAt: now,
      locale: canonicalLocale(locale),
      recentMessages: [],
      mode: "agent",
      lastSeq: 0,
      turnOpen: false,
      concerns: [],
      askedToClarify: false,
      facts: NO_FACTS,
    });
    if (history) adoptHistory(this.chat, history);
  }

  /** Runs a call from outside. It answers only when what the call stored, and what it read, is on the disk. */
  async serve<Value>(call: () => Promise<Value>): Promise<Value> {
    this.#openCalls += 1;
    try {
      const value = await call();
      await this.chat.barrier.opened();
      return value;
    } finally {
      this.#openCalls -= 1;
    }
  }

  receive(updateId: string, update: ShopUpdate): Promise<void> {
    return this.serve(async () => {
      const { store } = this.chat;
      if (!store.exists || store.hasSeen(updateId)) return;
      expireWhatIsDue(this.chat);
      this.runner.advanceAfter(() => {
        store.markSeen(updateId);
        applyShopUpdate(this.chat, updateId, update);
      });
    });
  }

  transcript(): Promise<Transcript | null> {
    return this.serve(async () => {
      const { store } = this.chat;
      if (!store.exists) return null;
      const { mode, locale } = store.state;
      const events = store
        .eventsAfter(0)
        .map((event) => (event.type === "receipt" ? { ...event, code: undefined } : event));
      const mailTo = (isByMail(this.chat) && store.state.mail?.to) || null;
      return { mode, locale, events, trace: store.traces(), mailTo };
    });
  }

  yieldToStaff(staffName: string): Promise<Result<string, "not_found">> {
    return this.serve(async () => {
      const { store } = this.chat;
      if (!store.exists) return fail("not_found", "There is no such conversation.");
      store.write(() => yieldToStaff(this.chat, staffName));
      const { ticketId } = store.state;
      if (!ticketId) throw new Error("A chat that the agent does not have must have a ticket");
      await this.advance();
      return ok(ticketId);
    });
  }

  draft(ticketId: string): Promise<WaitingDraft | null> {
    return this.serve(async () => readDraft(this.chat, ticketId));
  }

  sendDraft(ticketId: string, sending: DraftSending, by: StaffMember): DraftOutcome {
    return this.#decideDraft(() => sendDraft(this.chat, ticketId, sending, by));
  }

  discardDraft(ticketId: string, draftId: string, by: StaffMember): DraftOutcome {
    return this.#decideDraft(() => discardDraft(this.chat, ticketId, draftId, by));
  }

  /** It answers once the Shop has been told, so that the member sees the ticket as it now stands. */
  #decideDraft(decide: () => Awaited<DraftOutcome>): DraftOutcome {
    return this.serve(async () => {
      const decided = this.runner.advanceAfter(decide);
      if (decided.ok) await this.advance();
      return decided;
    });
  }

  async photoForStaff(photoId: string, part: number): Promise<Result<PhotoPart, "not_found">> {
    return readPhoto(this.chat, photoId, part);
  }

  async photosForFork(photoIds: string[]): Promise<History["photos"]> {
    return photosForFork(this.chat, photoIds);
  }

  async replayPoint(seq: number): Promise<ReplayPoint> {
    return readReplayPoint(this.chat, seq);
  }

  async photoIds(): Promise<string[]> {
    return photosOf(this.chat).ids;
  }

  async erase(): Promise<boolean> {
    if (this.#openCalls > 0 || this.runner.running || owesTheShop(this.chat)) return false;
    eraseChat(this.chat);
    return true;
  }

  forgetAddress(email: string): Promise<void> {
    return this.serve(async () => {
      forgetAddress(this.chat, email);
      // Its tickets lose the address before erasure goes on. A running turn is not waited for, and ends in a report.
      if (owesTheShop(this.chat) && !this.runner.running) await this.advance();
    });
  }

  async contactAddress(): Promise<string | null> {
    const { store } = this.chat;
    return store.exists ? store.state.contactEmail : null;
  }
}

function canonicalLocale(locale: string | null): string {
  try {
    return Intl.getCanonicalLocales(locale?.replaceAll("_", "-") ?? [])[0] ?? "en";
  } catch {
    return "en";
  }
}
