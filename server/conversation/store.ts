import { and, asc, desc, eq, gt } from "drizzle-orm";
import type { Database } from "../../schema/database.ts";
import type { NewEvent, StoredEvent } from "../../schema/events.ts";
import { conversations } from "../../schema/tables/conversation/conversations.ts";
import { events, seenIds, traces } from "../../schema/tables/conversation/logs.ts";
import type { StoredTrace, TraceEntry } from "../../schema/trace.ts";
import type { NotPromise, Platform } from "../ports/platform.ts";

export type ConversationState = typeof conversations.$inferSelect;

/** A Durable Object's row holds 2 MB, and a character can take three bytes. */
const MAX_VALUE_CHARACTERS = 150_000;

/** Whether a value that came from outside is small enough to keep. */
export function fitsInRow(value: unknown): boolean {
  return JSON.stringify(value ?? null).length <= MAX_VALUE_CHARACTERS;
}

/** One conversation's row and logs. Every change happens inside `write`, and readers hear of it only after the commit. */
export class ConversationStore {
  readonly id: string;
  readonly db: Database;
  readonly #platform: Platform;
  readonly #publish: (event: StoredEvent) => void;
  #cached: ConversationState | undefined;
  #open: { changes: Partial<ConversationState>; events: StoredEvent[] } | null = null;

  constructor(id: string, platform: Platform, publish: (event: StoredEvent) => void) {
    this.id = id;
    this.db = platform.db;
    this.#platform = platform;
    this.#publish = publish;
  }

  get exists(): boolean {
    this.#cached ??= this.db.select().from(conversations).where(eq(conversations.id, this.id)).get();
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
    if (this.#open) return work();
    const open: { changes: Partial<ConversationState>; events: StoredEvent[] } = { changes: {}, events: [] };
    this.#open = open;
    let value: Value;
    try {
      value = this.#platform.transaction<Value>(() => {
        const result = work();
        if (Object.keys(open.changes).length > 0) {
          this.db.update(conversations).set(open.changes).where(eq(conversations.id, this.id)).run();
        }
        return result;
      });
    } catch (error) {
      this.#cached = undefined;
      throw error;
    } finally {
      this.#open = null;
    }
    for (const event of open.events) this.#publish(event);
    return value;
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
    this.db.insert(events).values({ conversationId: this.id, seq, type: event.type, event }).run();
    this.#open?.events.push(event);
  }

  eventsAfter(seq: number): StoredEvent[] {
    return this.db
      .select({ event: events.event })
      .from(events)
      .where(and(eq(events.conversationId, this.id), gt(events.seq, seq)))
      .orderBy(asc(events.seq))
      .all()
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
    this.db.insert(traces).values({ conversationId: this.id, entry }).run();
  }

  /** Oldest first: all of them, or only the `latest` few. */
  traces(latest?: number): StoredTrace[] {
    const query = this.db.select().from(traces).where(eq(traces.conversationId, this.id)).orderBy(desc(traces.id));
    return (latest ? query.limit(latest) : query)
      .all()
      .map(({ entry }) => entry)
      .reverse();
  }

  hasSeen(id: string): boolean {
    const seen = and(eq(seenIds.conversationId, this.id), eq(seenIds.id, id));
    return this.db.select().from(seenIds).where(seen).get() !== undefined;
  }

  markSeen(id: string): void {
    this.db.insert(seenIds).values({ conversationId: this.id, id }).run();
  }

  #timestamp(): string {
    return new Date(this.#platform.now()).toISOString();
  }
}
