import type { TaskView } from "../../../schema/api/a2a.ts";
import type { CustomerMessage } from "../../../schema/api/widget.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { AssistantState } from "../../../schema/stored/assistant-state.ts";
import { withdrawEscalation } from "../../conversation/handoff/modes.ts";
import { isByAssistant } from "../../conversation/identity/assistant.ts";
import { type CodeFailure, isAwaitingCode, noteCodeSent } from "../../conversation/identity/verification.ts";
import { isWithheld } from "../../conversation/identity/visibility.ts";
import { prepareMessage } from "../../conversation/messages.ts";
import { acceptPhoto } from "../../conversation/photos.ts";
import { openProposals, withdrawProposal } from "../../conversation/proposals/proposals.ts";
import { stopReply } from "../../conversation/taps.ts";
import { type Admission, type Reply, Visit } from "../../conversation/visit.ts";
import { within } from "../../ports/waiting.ts";
import { TOKEN_LIFE_MS } from "../widget/browsers.ts";
import { codeIn, type Incoming, onlyForms, soleAddressIn } from "./incoming.ts";
import type { Reader } from "./parts.ts";
import { awaitsVerification, isStaffs, viewOfTask } from "./tasks.ts";

const ENDED = fail("unauthorized", "This context has ended, or the customer has taken it over. Begin a new one.");
const NO_TASK = fail("not_found", "There is no such task.");

const TASKS_KEPT = 50;
/** Most proxies give up on a request after a minute. */
const LONGEST_WAIT_MS = 50_000;
/** A text with more characters than these beside its address may ask for something, so the agent reads it too. */
const AROUND_AN_ADDRESS = 40;

type Shop = Omit<Reader, "locale">;
type SendFailure = CodeFailure | "mail_unavailable" | "invalid_input" | "too_many_photos" | "not_found";

/** A customer's own assistant in one chat. It can do what the widget can, but for answering a card. */
export class AssistantVisit extends Visit {
  protected admission(): Admission {
    const { store, platform } = this.chat;
    if (!store.exists || !isByAssistant(this.chat)) return ENDED;
    const isLive = platform.now() - store.state.activeAt < TOKEN_LIFE_MS;
    return isLive && store.state.assistant?.visitorId === this.visitorId ? ok(null) : ENDED;
  }

  start(locale: string | null): Promise<void> {
    const { store } = this.chat;
    return this.conversation.serve(async () =>
      store.write(() => {
        this.conversation.create(locale);
        store.update({ assistant: { visitorId: this.visitorId, tasks: [] } });
      }),
    );
  }

  override async answerProposal(): ReturnType<Visit["answerProposal"]> {
    return fail("unauthorized", "Only the customer can answer a card, through the link that is mailed to them.");
  }

  /** Goes on with the latest task while that is open, and otherwise begins one. */
  send(incoming: Incoming, shop: Shop): Reply<TaskView, SendFailure> {
    return this.admit(async () => {
      const { store } = this.chat;
      const latest = this.#tasks().at(-1);
      const isRepeat = store.hasSeen(incoming.id);
      const state = latest && this.#view(latest.after, shop)?.state;
      const isOver = !isRepeat && (state === "COMPLETED" || state === "CANCELED");
      const after = !latest || isOver ? store.state.lastSeq : latest.after;
      const { withheld, assistant } = store.state;
      const unheard = store.eventsAfter(Math.max(after, assistant?.heard ?? 0)).filter(isStaffs);
      const taken = isRepeat ? ok(null) : await this.#take(assistant?.locked ? onlyForms(incoming) : incoming, after);
      if (!taken.ok) return taken;
      const missed = [...unheard.map(({ seq }) => seq), ...(store.state.customer ? (withheld?.seqs ?? []) : [])];
      if (!isRepeat && (missed.length > 0 || assistant?.missed?.length)) store.write(() => this.#keep({ missed }));
      if (incoming.waits) await within(LONGEST_WAIT_MS, this.conversation.advance());
      return this.task(this.#tasks().at(-1)?.after ?? after, shop);
    });
  }

  task(after: number, shop: Shop): Reply<TaskView, "not_found"> {
    return this.admit(() => {
      const view = this.#view(after, shop);
      if (view && after === this.#tasks().at(-1)?.after) this.#noteHeard(after);
      return view ? ok(view) : NO_TASK;
    });
  }

  /** Newest first. */
  tasks(shop: Shop): Reply<TaskView[]> {
    return this.admit(() =>
      ok(
        this.#tasks()
          .flatMap(({ after }) => this.#view(after, shop) ?? [])
          .reverse(),
      ),
    );
  }

  /** Stops the reply, takes back the cards and leaves the queue. What the customer has confirmed goes on. */
  cancel(after: number, shop: Shop): Reply<TaskView, "not_found" | "conflict"> {
    const { chat } = this;
    return this.admit(async () => {
      const state = this.#view(after, shop)?.state;
      if (!state) return NO_TASK;
      if (state === "COMPLETED") return fail("conflict", "This task has ended.");
      if (chat.state.assistant?.locked) return fail("conflict", "The customer has answered. Verify again to go on.");
      if (state !== "CANCELED") {
        await this.act(() => {
          stopReply(chat);
          for (const { id } of openProposals(chat)) withdrawProposal(chat, id);
          withdrawEscalation(chat);
          this.#keep({
            tasks: this.#tasks().map((task) => (task.after === after ? { ...task, canceled: true } : task)),
          });
        });
      }
      return this.task(after, shop);
    });
  }

  async #take(incoming: Incoming, after: number): Reply<unknown, SendFailure> {
    const { chat } = this;
    const { message, code, photos, ip } = incoming;
    const typed = message && !chat.state.customer ? soleAddressIn(message.text) : undefined;
    const holdsCode = message && isAwaitingCode(chat) && codeIn(message.text) !== undefined;
    // In answer to the request for an address, a text that holds one stands for the widget's form.
    const isForm =
      typed !== undefined &&
      !holdsCode &&
      (chat.state.withheld !== null || awaitsVerification(chat, chat.store.eventsAfter(after)));
    const email = incoming.email ?? (isForm ? typed : undefined);
    const words = isForm && (message?.text.length ?? 0) - typed.length < AROUND_AN_ADDRESS ? null : message;
    const steps = [
      code !== undefined && ((): Reply<unknown, SendFailure> => this.submitCode(code, ip)),
      (photos.length > 0 || words) && (() => this.#post(words, incoming)),
      email !== undefined && code === undefined && (() => this.#mailCode(email, incoming)),
    ];
    for (const step of steps) {
      const done = step ? await step() : ok(null);
      this.#begin(after);
      if (!done.ok) return done;
    }
    return ok(null);
  }

  /** One write, so that the turn begins with the words and their photos together. */
  async #post(message: CustomerMessage | null, { photos, ip, traceId }: Incoming): Reply<unknown, SendFailure> {
    const { chat } = this;
    const storeMessage = message && (await prepareMessage(chat, this.visitorId, message, ip));
    chat.traceId = traceId;
    const store = (): Result<unknown, SendFailure> => {
      for (const bytes of photos) {
        const accepted = acceptPhoto(chat, bytes);
        if (!accepted.ok) return accepted;
      }
      return storeMessage?.() ?? ok(null);
    };
    return this.act(store);
  }

  async #mailCode(email: string, { id, ip }: Incoming): Reply<unknown, SendFailure> {
    const { chat } = this;
    if (chat.state.customer?.email === email && !chat.state.assistant?.locked) return ok(null);
    const { locale } = chat.state;
    const sent = await chat.shop.sendCode({ conversationId: chat.store.id, email, locale, ip, forAssistant: true });
    if (!sent.ok) return sent;
    return this.act(() => {
      // A second code would void the first.
      if (!chat.store.hasSeen(id)) chat.store.markSeen(id);
      return ok(noteCodeSent(chat, email, sent.value));
    });
  }

  #noteHeard(after: number): void {
    const { store, state } = this.chat;
    const latest = store.eventsAfter(Math.max(after, state.assistant?.heard ?? 0)).findLast(isStaffs);
    if (!latest || state.assistant?.locked || isWithheld(this.chat, latest.seq)) return;
    store.write(() => this.#keep({ heard: latest.seq }));
  }

  /** A task exists once it holds an event. */
  #begin(after: number): void {
    const { store } = this.chat;
    if (store.state.lastSeq === after || this.#tasks().some((task) => task.after === after)) return;
    store.write(() => this.#keep({ tasks: [...this.#tasks(), { after }].slice(-TASKS_KEPT) }));
  }

  #tasks(): AssistantState["tasks"] {
    return this.chat.state.assistant?.tasks ?? [];
  }

  #keep(change: Partial<AssistantState>): void {
    const { store, state } = this.chat;
    if (state.assistant) store.update({ assistant: { ...state.assistant, ...change } });
  }

  #view(after: number, shop: Shop): TaskView | null {
    return viewOfTask(this.chat, after, { ...shop, locale: this.chat.state.locale });
  }
}
