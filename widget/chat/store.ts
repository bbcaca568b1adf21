import { batch, computed, signal } from "@preact/signals-core";
import type { CustomerMessage, Obstacle, WidgetSettings } from "../../schema/api/widget.ts";
import type { Answer, LiveEvent, WordedEvent } from "../../schema/domain/events.ts";
import type { Failure, Result } from "../../schema/result.ts";
import type { ChatHost } from "../loader/contract.ts";
import type { Ending } from "../loader/session-store.ts";
import { pause } from "../shared/pause.ts";
import { randomUuid } from "../shared/random-uuid.ts";
import { type Connection, createConnection } from "./connection.ts";
import { shrinkPhoto } from "./shrink-photo.ts";
import { deriveTranscript } from "./transcript.ts";
import type { Call } from "./transport.ts";

/** A message that the event log does not hold yet. */
export interface Outgoing extends CustomerMessage {
  failure: Failure | null;
}

/** Shrunk only once, as the server knows a repeat by its bytes. It is null for a file that is no picture. */
type OutgoingPhoto = Promise<Blob | null>;

const RESEND_MS = 5000;
const TYPING_REPORT_MS = 1000;

/** The server was not reached, so the same message may well get through later. */
function isPassing(failure: Failure | null): boolean {
  return failure?.code === "offline" || failure?.code === "unavailable";
}

const UNREADABLE: Failure = { code: "invalid_input", message: "" };

/** Sending it again would change nothing. */
export function isRefusedPhoto({ code }: Failure): boolean {
  return code === "invalid_input" || code === "too_many_photos";
}

/** What the server would now send in the event's place. */
function hide(event: WordedEvent): WordedEvent {
  return /^(escalated|mode_changed|rated)$/.test(event.type) ? event : { seq: event.seq, at: event.at, type: "hidden" };
}

/** The chat's state and all that a customer can do to it. Actions resolve to their failure, or to null. */
export class ChatStore {
  readonly settings: WidgetSettings;
  readonly events = signal<WordedEvent[]>([]);
  readonly outbox = signal<Outgoing[]>([]);
  /** Replies still being written, by message id. */
  readonly streaming = signal(new Map<string, string>());
  /** The tool that is running. */
  readonly progress = signal<string | null>(null);
  readonly draft = signal("");
  /** Photos that the server does not hold yet, the oldest first. */
  readonly photos = signal<OutgoingPhoto[]>([]);
  /** What holds the first of them up, or why one was refused for good. */
  readonly photoFailure = signal<Failure | null>(null);
  readonly loading = signal(false);
  readonly connected = signal(true);
  /** What became of the chat that this browser held before. */
  readonly farewell = signal<"ended" | "moved" | null>(null);
  /** The latest stored event that came live. History never lands here, so it is never announced. */
  readonly arrived = signal<WordedEvent | null>(null);
  /** Rises with each thing that the customer does, whose outcome they will want to see. */
  readonly actionCount = signal(0);
  readonly transcript = computed(() => deriveTranscript(this.events.value, this.settings.guided ? "guided" : "ai"));
  readonly working = computed(() => {
    const { mode, turnOpen } = this.transcript.value;
    const sending = this.outbox.value.some((message) => !message.failure);
    return mode === "agent" && (turnOpen || sending || this.tapped.value || this.progress.value !== null);
  });

  /** A tap has started a turn of which the log may show nothing yet. */
  private readonly tapped = signal(false);
  private resending = false;
  private typingReportedAt = 0;
  private sendingPhotos = false;
  private readonly connection: Connection;
  private readonly host: ChatHost;

  constructor(host: ChatHost) {
    this.host = host;
    this.settings = host.settings;
    if (!host.sessions.read() && host.sessions.expired.read()?.reason === "moved") this.farewell.value = "moved";
    this.connection = createConnection(host, {
      onEnded: (cause, reason) => batch(() => this.clear(cause, reason)),
      onResuming: () => {
        // The link may have been opened in this very browser.
        if (this.farewell.value === "moved") this.farewell.value = null;
        this.loading.value = true;
      },
      onHistory: (events) =>
        batch(() => {
          this.append(events);
          this.loading.value = false;
        }),
      onEvent: (event) => batch(() => this.receive(event)),
      onHealth: (connected) => {
        this.connected.value = connected;
        // Chunks may have been missed. The stored message brings the whole text.
        if (connected) this.streaming.value = new Map();
      },
    });
  }

  send(text: string, answer?: Answer): void {
    const message = { id: randomUuid(), text, answer, failure: null };
    this.outbox.value = [...this.outbox.value, message];
    if (this.photos.value.length === 0) this.photoFailure.value = null;
    this.actionCount.value++;
    this.deliver(message);
    this.typingReportedAt = 0;
  }

  /** While an answer is awaited, the server hears that more is coming, and never what. */
  type(text: string): void {
    this.draft.value = text;
    const isDue = Date.now() - this.typingReportedAt >= TYPING_REPORT_MS;
    if (!isDue || !text.trim() || !this.working.value || this.settings.guided) return;
    // One at a time, as the next message would wait behind them all on a slow line.
    this.typingReportedAt = Infinity;
    this.call({ path: "/typing" }).then(() => {
      this.typingReportedAt &&= Date.now();
    });
  }

  /** Safe to repeat: the server ignores an id that it has. Earlier unsent messages go first, to keep the order. */
  async deliver(message: Outgoing): Promise<void> {
    const outbox = this.outbox.value;
    const position = outbox.findIndex(({ id }) => id === message.id);
    const earlier = outbox.slice(0, position).filter(({ failure }) => isPassing(failure));
    this.mark(message.id, null);
    await Promise.all([...earlier, message].map((unsent) => this.post(unsent)));
    if (this.resending) return;
    this.resending = true;
    while (this.outbox.value.some(({ failure }) => isPassing(failure))) {
      await pause(RESEND_MS, this.host.signal);
      if (this.host.signal.aborted) return;
      for (const { id } of this.outbox.value) {
        // Looked up afresh, as a sign-out may have emptied the outbox meanwhile.
        const unsent = this.outbox.value.find((other) => other.id === id && isPassing(other.failure));
        if (unsent && isPassing(await this.post(unsent))) break;
      }
    }
    this.resending = false;
  }

  /** Sends these after any that are waiting, one by one. A failure that may pass keeps that photo and the rest. */
  async sendPhotos(files: File[] = []): Promise<void> {
    const { photos, photoFailure } = this;
    for (const file of files) {
      // In turn, as a phone has no memory for ten decoded photos.
      const before = Promise.resolve(photos.value.at(-1));
      photos.value = [...photos.value, before.then(() => shrinkPhoto(file)).catch(() => null)];
    }
    photoFailure.value = null;
    this.actionCount.value++;
    if (this.sendingPhotos) return;
    this.sendingPhotos = true;
    for (let photo = photos.value[0]; photo; photo = photos.value[0]) {
      const body = await photo;
      // A sign-out empties the list, and the next customer must get none of it.
      const isWanted = (): boolean => photos.value[0] === photo;
      const failure = body && isWanted() ? await this.callAfresh({ path: "/photos", body }) : UNREADABLE;
      if (!isWanted()) continue;
      if (failure) photoFailure.value = failure;
      if (failure && !isRefusedPhoto(failure)) break;
      photos.value = photos.value.slice(1);
    }
    this.sendingPhotos = false;
  }

  dropPhotos(): void {
    this.photos.value = [];
    this.photoFailure.value = null;
  }

  requestCode(email: string): Promise<Failure | null> {
    return this.call({ path: "/verification", body: { email } });
  }

  submitCode(code: string): Promise<Failure | null> {
    return this.startTurn({ path: "/verification/code", body: { code } });
  }

  answerProposal(proposalId: string, answer: "confirm" | "decline", option?: string): Promise<Failure | null> {
    return this.startTurn({ path: `/proposals/${proposalId}/${answer}`, body: { option } });
  }

  askForPerson(cannotVerify?: Obstacle): Promise<Failure | null> {
    this.actionCount.value++;
    return this.callAfresh({ path: "/escalation", body: { cannotVerify } });
  }

  /** For lazy chunks, which keep their own routes out of this bundle. */
  request<Value>(call: Call): Promise<Result<Value>> {
    return this.connection.call(call) as Promise<Result<Value>>;
  }

  /** `request`, where only the failure matters. */
  async call(call: Call): Promise<Failure | null> {
    const result = await this.connection.call(call);
    return result.ok ? null : result.error;
  }

  leaveQueue(): Promise<Failure | null> {
    return this.call({ method: "DELETE", path: "/escalation" });
  }

  identify(identityToken: string): void {
    this.connection.identify(identityToken);
  }

  identifyAgain(): void {
    this.connection.identifyAgain();
  }

  /** A customer who is signed in to the shop stays so. */
  end(): void {
    this.host.sessions.end();
    this.connection.drop();
    this.farewell.value = "ended";
  }

  /** Forgets who the page said the customer is, and a chat that the loader has ended. */
  reset(): void {
    this.connection.identify(null);
    this.connection.drop();
  }

  private mark(id: string, failure: Failure | null): void {
    this.outbox.value = this.outbox.value.map((message) => (message.id === id ? { ...message, failure } : message));
  }

  private async post({ failure: _, ...body }: Outgoing): Promise<Failure | null> {
    const failure = await this.callAfresh({ path: "/messages", body });
    this.mark(body.id, failure);
    return failure;
  }

  /** For calls that make as much sense in a new conversation as in the one that has expired. */
  private async callAfresh(call: Call): Promise<Failure | null> {
    const failure = await this.call(call);
    return failure?.code === "unauthorized" && failure.reason !== "signed_out" ? this.call(call) : failure;
  }

  private async startTurn(call: Call): Promise<Failure | null> {
    const before = this.events.value.length;
    const failure = await this.call(call);
    if (failure) return failure;
    this.actionCount.value++;
    // The stream can outrun the reply, and then the turn is already over.
    this.tapped.value = !this.events.value.slice(before).some((event) => event.type === "turn_ended");
    return null;
  }

  private append(events: WordedEvent[]): void {
    const stored = new Set(events.map((event) => event.type === "message" && event.messageId));
    this.events.value = [...this.events.value, ...events];
    this.outbox.value = this.outbox.value.filter((message) => !stored.has(message.id));
  }

  private receive(event: WordedEvent | LiveEvent): void {
    const streaming = new Map(this.streaming.value);
    if (event.type === "progress") this.progress.value = event.tool;
    if (event.type === "delta") streaming.set(event.messageId, (streaming.get(event.messageId) ?? "") + event.text);
    if (event.type === "retracted" || event.type === "message") streaming.delete(event.messageId);
    if (event.type === "turn_ended") {
      streaming.clear();
      this.progress.value = null;
      this.tapped.value = false;
    }
    this.streaming.value = streaming;
    if (!("seq" in event)) return;
    if (event.type === "verification_lapsed") this.events.value = this.events.value.map(hide);
    this.append([event]);
    if (event.type !== "turn_ended") this.arrived.value = event;
  }

  private clear(cause: "expired" | "replaced", reason?: Ending): void {
    const ended = this.events.value.length > 0 ? "ended" : null;
    this.farewell.value = cause === "replaced" ? null : reason === "moved" ? reason : ended;
    this.events.value = [];
    this.streaming.value = new Map();
    this.progress.value = this.arrived.value = null;
    this.tapped.value = this.loading.value = false;
    this.connected.value = true;
    if (cause === "expired" && reason !== "signed_out") return;
    this.outbox.value = [];
    this.draft.value = "";
    this.dropPhotos();
  }
}
