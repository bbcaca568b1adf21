import { Backoff, WAIT_FOR_STORE_MS } from "../../ports/backoff.ts";
import type { NotPromise } from "../../ports/platform.ts";
import type { ChatContext } from "../chat-context.ts";
import { escalateOnKeyword } from "../handoff/escalation-rules.ts";
import { giveUp } from "../handoff/modes.ts";
import { callShop } from "../jobs.ts";
import { hasEventsToSort, sortEvents } from "../mail/replies.ts";
import { isByMail } from "../mail/state.ts";
import { leaveMailToStaff } from "../mail/to-staff.ts";
import { missedMailDueAt, queueMissedMail } from "../missed.ts";
import { addJob, hasInputs, type JobRow, pendingJobs, postponeJob, removeJob } from "../store/queues.ts";
import { TypingHold } from "../typing-hold.ts";
import { chooseServer } from "./budgets.ts";
import { planStep, takeStep } from "./coordinator.ts";
import { runGuidedTurn } from "./guided-step.ts";
import { hasUnreportedNews } from "./report.ts";
import { suggestReplies } from "./suggestions.ts";
import { expireWhatIsDue, nextDueTime } from "./timers.ts";
import { beginTurn, commit, currentTurn, policyForTurn, TURN_LIMITS, unlessAborted } from "./turn.ts";

/** How soon a run that died with its process or its object is picked up again. */
const RESUME_AFTER_MS = 10_000;

/** Derives each next step from stored rows, one run at a time, so that it makes no difference who calls or when. */
export class Runner {
  readonly hold: TypingHold;
  readonly #chat: ChatContext;
  readonly #backoff = new Backoff(RESUME_AFTER_MS);
  #run: Promise<void> | null = null;
  #stopped = false;

  constructor(chat: ChatContext) {
    this.#chat = chat;
    this.hold = new TypingHold(chat);
  }

  get running(): boolean {
    return this.#run !== null;
  }

  get failing(): boolean {
    return this.#backoff.failing && this.#chat.store.exists;
  }

  get stalled(): boolean {
    return this.failing && this.#backoff.stalled;
  }

  /** Resolves when nothing is left to do. Never rejects. */
  advance(): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    try {
      this.#arm();
    } catch (error) {
      this.#logError("Could not arm a conversation's wake-up", error);
    }
    return this.#start();
  }

  /** Stores what gives the chat work in one commit with its wake-up, and begins that work. */
  advanceAfter<Value>(work: () => Value & NotPromise<Value>): Value {
    const value = this.#chat.store.write<Value>(() => {
      this.#arm();
      return work();
    });
    this.hold.release();
    if (!this.#stopped) void this.#start();
    return value;
  }

  /** Leaves the wake-up armed, so that the next process finishes the work. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.#chat.interrupt();
    await this.#run;
  }

  #arm(): void {
    const { platform } = this.#chat;
    platform.wakeAt(platform.now() + RESUME_AFTER_MS);
  }

  #start(): Promise<void> {
    // Begun a tick later, so that `#run` is set before the run can clear it.
    this.#run ??= Promise.resolve().then(() => this.#runToRest());
    return this.#run;
  }

  async #runToRest(): Promise<void> {
    const chat = this.#chat;
    try {
      // No await stands between the last look for work and the end of the run, so none can slip in unseen.
      for (let step = this.#nextStep(); step; step = this.#nextStep()) {
        if (!chat.platform.disk.isWritable()) return this.#retryAt(chat.platform.now() + WAIT_FOR_STORE_MS);
        await step();
      }
      if (this.#stopped) return;
      // Were this lost, the wake-up that the run began with would set it again.
      chat.platform.disk.unsynced(() => chat.platform.wakeAt(chat.store.exists ? this.#nextWakeUp() : null));
      if (this.#backoff.failing && pendingJobs(chat).length === 0) this.#backoff.succeed();
    } catch (error) {
      this.#logError("A conversation's run stopped; it resumes at its wake-up", error);
      this.#backoff.fail(chat.platform.now());
      if (!this.#stopped) this.#retryAt(this.#backoff.retryAt);
    } finally {
      this.#run = null;
      chat.traceId = undefined;
    }
  }

  /** A run leaves a turn unfinished only to hold it. */
  #nextWakeUp(): number | null {
    const due = nextDueTime(this.#chat);
    return this.#chat.state.turn ? Math.min(due ?? Infinity, this.hold.endsAt) : due;
  }

  #retryAt(time: number): void {
    try {
      this.#chat.platform.wakeAt(time);
    } catch {
      // The cause is in the log already, and the runtime makes up for a wake-up that it could not store.
    }
  }

  #nextStep(): (() => Promise<void> | void) | null {
    const chat = this.#chat;
    if (this.#stopped || !chat.store.exists) return null;
    expireWhatIsDue(chat);
    if (missedMailDueAt(chat) <= chat.platform.now()) return () => chat.store.writeStep(() => queueMissedMail(chat));

    const jobs = pendingJobs(chat);
    const customerWaits = jobs.some(({ job }) => job.type !== "report");
    const due = jobs[0] && jobs[0].dueAt <= chat.platform.now() ? jobs[0] : undefined;
    if (due && customerWaits) return () => this.#runJob(due);
    if (this.hold.isOvertaken()) return () => chat.store.writeStep(() => this.hold.joinBurst());
    if (this.hold.holds()) return due ? () => this.#runJob(due) : null;
    if (chat.state.turn) return () => this.#stepTurn();
    if (hasInputs(chat)) return () => chat.store.writeStep(() => beginTurn(chat));
    if (chat.state.turnOpen && !customerWaits) return () => this.#endTurn();
    if (!customerWaits && hasEventsToSort(chat)) return () => sortEvents(chat);
    if (jobs.length === 0 && hasUnreportedNews(chat)) {
      return () => chat.store.writeStep(() => addJob(chat, { type: "report", turnId: crypto.randomUUID(), usage: [] }));
    }
    return due ? () => this.#runJob(due) : null;
  }

  /** One `turn_ended` covers all that the customer did since the last, so it always follows their answer. */
  #endTurn(): void {
    const { store } = this.#chat;
    store.writeStep(() => {
      store.update({ turnOpen: false });
      const suggestions = suggestReplies(this.#chat);
      store.append({ type: "turn_ended", ...(suggestions.length > 0 && { suggestions }) });
    });
  }

  async #runJob(row: JobRow): Promise<void> {
    const chat = this.#chat;
    try {
      const storeOutcome = await callShop(chat, row.job);
      chat.store.writeStep(() => {
        removeJob(chat, row);
        storeOutcome?.();
      });
    } catch (error) {
      this.#logError(`A call to the Shop failed (${row.job.type}); it will be retried`, error);
      // A full store is no fault of the job's, which is tried again as soon as there is room.
      if (!chat.platform.disk.isWritable()) return;
      chat.store.writeStep(() => postponeJob(chat, row));
      this.#backoff.fail(chat.platform.now());
    }
  }

  async #stepTurn(): Promise<void> {
    const chat = this.#chat;
    const msLeft = currentTurn(chat).startedAt + TURN_LIMITS.ms - chat.platform.now();
    const failTurn = (cause: string): void => chat.store.writeStep(() => giveUp(chat, cause));
    const tooLong = `the turn ran past its ${TURN_LIMITS.ms / 1000} seconds`;
    if (msLeft <= 0) return failTurn(tooLong);

    const controller = new AbortController();
    const { signal } = controller;
    const deadline = setTimeout(() => controller.abort(tooLong), msLeft);
    chat.step = controller;
    try {
      const step = { chat, signal, policy: await unlessAborted(signal, policyForTurn(chat)) };
      let isHeld = false;
      commit(step, () => {
        if (!currentTurn(chat).servedBy) {
          escalateOnKeyword(step);
          if (chat.state.turn) chooseServer(step);
        }
        isHeld = this.hold.holds();
        if (chat.model && chat.state.turn?.servedBy === "model" && !isHeld) planStep(step);
      });
      if (isHeld) return;
      const { turn } = chat.state;
      if (!turn) return;
      if (chat.model && turn.servedBy === "model") await takeStep(step, chat.model);
      else if (isByMail(chat)) leaveMailToStaff(step);
      else await runGuidedTurn(step);
    } catch (error) {
      // Any other abort came from someone who has already dealt with the turn.
      if (signal.aborted && signal.reason !== tooLong) return;
      // The step is taken again once there is room.
      if (!chat.platform.disk.isWritable()) return;
      if (!signal.aborted) this.#logError("A turn failed", error);
      if (chat.state.turn) failTurn(signal.aborted ? tooLong : "an internal error stopped the turn");
    } finally {
      clearTimeout(deadline);
      chat.step = null;
    }
  }

  #logError(message: string, error: unknown): void {
    this.#chat.log("error", message, { error });
  }
}
