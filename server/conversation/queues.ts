import { asc, eq } from "drizzle-orm";
import type { Job } from "../../schema/conversation-state.ts";
import { inputs, jobs } from "../../schema/tables/conversation/work.ts";
import type { TurnInput } from "../../schema/turn-input.ts";
import type { Chat } from "./chat.ts";

export type JobRow = typeof jobs.$inferSelect;

/** While a person has the chat, the agent hears nothing, and nothing is saved up for it. */
export function addInput({ store, state }: Chat, input: TurnInput): void {
  if (state.mode === "agent") store.db.insert(inputs).values({ conversationId: store.id, input }).run();
}

export function hasInputs({ store }: Chat): boolean {
  return store.db.select({ id: inputs.id }).from(inputs).where(eq(inputs.conversationId, store.id)).get() !== undefined;
}

export function takeInputs({ store }: Chat): TurnInput[] {
  const rows = store.db.delete(inputs).where(eq(inputs.conversationId, store.id)).returning().all();
  return rows.sort((a, b) => a.id - b.id).map(({ input }) => input);
}

export function addJob({ store, platform }: Chat, job: Job): void {
  store.db.insert(jobs).values({ conversationId: store.id, job, attempts: 0, dueAt: platform.now() }).run();
}

/** Jobs run in order, so that a ticket is opened before it is withdrawn. */
export function pendingJobs({ store }: Chat): JobRow[] {
  return store.db.select().from(jobs).where(eq(jobs.conversationId, store.id)).orderBy(asc(jobs.id)).all();
}

export function removeJob({ store }: Chat, { id }: JobRow): void {
  store.db.delete(jobs).where(eq(jobs.id, id)).run();
}

const LONGEST_JOB_WAIT_MS = 60_000;

export function postponeJob({ store, platform }: Chat, { id, attempts }: JobRow): void {
  const dueAt = platform.now() + Math.min(500 * 2 ** attempts, LONGEST_JOB_WAIT_MS);
  store.db
    .update(jobs)
    .set({ attempts: attempts + 1, dueAt })
    .where(eq(jobs.id, id))
    .run();
}
