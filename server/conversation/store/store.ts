import type { Database } from "../../../schema/database.ts";
import type { NewEvent, StoredEvent } from "../../../schema/domain/events.ts";
import type { StoredTrace, TraceEntry } from "../../../schema/stored/trace.ts";
import { conversations } from "../../../schema/tables/conversation/conversations.ts";
import type { NotPromise, Platform } from "../../ports/platform.ts";
import {
  type ConversationState,
  insertEvent,
  insertSeenId,
  insertTrace,
  selectEventsAfter,
  selectLatestTraces,
  selectSeenId,
  selectState,
  updateState,
} from "./queries.ts";
import type { SyncBarrier } from "./sync-barrier.ts";

/** A Durable Object's row holds 2 MB, and a character can take three bytes. */
const MAX_VALUE_CHARACTERS = 150_000;

/** Whether a value that came from outside is small enough to keep. */
export function fitsInRow(value: unknown): boolean {
  return JSON.stringify(value ?? null).length <= MAX_VALUE_CHARACTERS;
}

interface OpenWrite {
  changes: Partial<ConversationState>;
  events: StoredEvent[];
}

/** One conversation's row and logs. Every change happens inside `write`, and readers hear of it only through the barrier. */
export class ConversationStore {
  readonly id: string;
  readonly db: Database;
  readonly #platform: Platform;
  readonly #barrier: SyncBarrier;
  readonly #publish: (event: StoredEvent) => void;
  #cached: ConversationState | undefined;
  #open: OpenWrite | null = null;

  constructor(id: string, platform: Platform, barrier: SyncBarrier, publish: (event: StoredEvent) => void) {
    this.id = id;
    this.db = platform.db;
    this.#platform = platform;
    this.#barrier = barrier;
    this.#publish = publish;
  }

  get exists(): boolean {
    this.#cached ??= selectState(this.db).get({ conversationId: this.id });
    return this.#cached !== undefined;
  }

  get state(): Readonly<ConversationState> {
    if (!this.exists || !this.#cached) throw new Error(`Conversation ${this.id} has not been started`);
    return this.#cached;
  }

  create(state: Omit<typeof conversations.$inferInsert, "id">): void {
    this.#cached = this.db
      .insert(conversations)
      .values({ ...state, id: this.id })
      .returning()
      .get();
  }

  write<Value>(work: () => Value & NotPromise<Value>): Value {
    return this.#write<Value>(work, true);
  }

  /** For a step that follows from the stored rows, and so can be taken again. It is synced only if it has events. */
  writeStep(work: () => void): void {
    this.#write(work, false);
  }

  update(changes: Partial<ConversationState>): void {
    if (!this.#open) throw new Error("A conversation changes only inside write()");
    this.#cached = { ...this.state, ...changes };
    Object.assign(this.#open.changes, changes);
  }

  append(newEvent: NewEvent): void {
    const seq = this.state.lastSeq + 1;
    const event: StoredEvent = { seq, at: this.#timestamp(), ...newEvent };
    this.update({ lastSeq: seq });
    insertEvent(this.db).run({ conversationId: this.id, seq, type: event.type, event });
    this.#open?.events.push(event);
  }

  /** Readers hear of the events after `seq` at this write's commit, as they then stand. For those that were held back. */
  announceAfter(seq: number): void {
    if (this.#open)
      this.#open.events = [...this.#open.events.filter((event) => event.seq <= seq), ...this.eventsAfter(seq)];
  }

  eventsAfter(seq: number): StoredEvent[] {
    return selectEventsAfter(this.db)
      .all({ conversationId: this.id, seq })
      .map(({ event }) => event);
  }

  recentEvents(count: number): StoredEvent[] {
    return this.eventsAfter(this.state.lastSeq - count);
  }

  trace(traceEntry: TraceEntry): void {
    const kept =
      traceEntry.type === "tool" && !fitsInRow(traceEntry)
        ? { ...traceEntry, input: null, raw: "Too large to keep", output: "Too large to keep" }
        : traceEntry;
    const entry: StoredTrace = { ...kept, at: this.#timestamp(), afterSeq: this.state.lastSeq };
    insertTrace(this.db).run({ conversationId: this.id, entry });
  }

  /** Oldest first: all of them, or only the `latest` few. */
  traces(latest = Number.MAX_SAFE_INTEGER): StoredTrace[] {
    return selectLatestTraces(this.db)
      .all({ conversationId: this.id, limit: latest })
      .map(({ entry }) => entry)
      .reverse();
  }

  /** Call after deleting the row. */
  dropCache(): void {
    this.#cached = undefined;
  }

  hasSeen(id: string): boolean {
    return selectSeenId(this.db).get({ conversationId: this.id, id }) !== undefined;
  }

  markSeen(id: string): void {
    insertSeenId(this.db).run({ conversationId: this.id, id });
  }

  #write<Value>(work: () => Value & NotPromise<Value>, mustSync: boolean): Value {
    if (this.#open) return work();
    const platform = this.#platform;
    const open: OpenWrite = { changes: {}, events: [] };
    const whole = (): Value & NotPromise<Value> => {
      const result = work();
      updateState(this.db, this.id, open.changes);
      return result;
    };
    this.#open = open;
    let value: Value;
    try {
      value = platform.disk.unsynced(() => ({ value: platform.transaction<Value>(whole) })).value;
    } catch (error) {
      this.#cached = undefined;
      throw error;
    } finally {
      this.#open = null;
    }
    if (mustSync || open.events.length > 0) this.#barrier.close();
    for (const event of open.events) this.#publish(event);
    return value;
  }

  #timestamp(): string {
    return new Date(this.#platform.now()).toISOString();
  }
}
