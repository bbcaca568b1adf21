import type { Turn } from "../../schema/stored/conversation-state.ts";
import type { ChatContext } from "./chat-context.ts";
import { personRequest } from "./handoff/person-request.ts";
import { hasInputs } from "./store/queues.ts";
import { abandonTurn } from "./taps.ts";
import { beginTurn, currentTurn, updateTurn } from "./turn/turn.ts";

/** The widget reports once a second while keys are pressed. */
const REPORT_LIFE_MS = 3000;
/** From the start of the turn for a burst's first message. */
const LONGEST_HOLD_MS = 10_000;

/**
 * Lets a turn that has shown nothing yet wait while its customer types on, so that a burst of messages gets one answer.
 * It stores nothing: after a restart the turn simply goes on.
 */
export class TypingHold {
  readonly #chat: ChatContext;
  #typingUntil = 0;
  #heldTurnId: string | null = null;

  constructor(chat: ChatContext) {
    this.#chat = chat;
  }

  /** When the running turn may go on at the latest, unless another report comes. */
  get endsAt(): number {
    return Math.min(this.#typingUntil, currentTurn(this.#chat).startedAt + LONGEST_HOLD_MS);
  }

  noteTyping(): void {
    const chat = this.#chat;
    this.#typingUntil = chat.platform.now() + REPORT_LIFE_MS;
    // A dropped call is billed, so a turn loses at most one.
    if (chat.state.turn?.id !== this.#heldTurnId && this.holds()) chat.interrupt();
  }

  /** Whatever the customer sends or taps ends their typing. */
  release(): void {
    this.#typingUntil = 0;
  }

  /** Whether the running turn must wait now. One that must is remembered, for `isOvertaken`. */
  holds(): boolean {
    const chat = this.#chat;
    const { turn } = chat.state;
    if (!turn || this.endsAt <= chat.platform.now() || !mayWait(turn) || !hasShownNothing(chat)) return false;
    this.#heldTurnId = turn.id;
    return true;
  }

  /** What the running turn waited for has come. */
  isOvertaken(): boolean {
    const chat = this.#chat;
    return chat.state.turn?.id === this.#heldTurnId && hasInputs(chat) && hasShownNothing(chat);
  }

  /** Begins the turn anew with the whole burst, which is routed as one message. */
  joinBurst(): void {
    const chat = this.#chat;
    const { inputs, startedAt } = currentTurn(chat);
    abandonTurn(chat);
    beginTurn(chat);
    updateTurn(chat, { startedAt, inputs: [...inputs, ...currentTurn(chat).inputs] });
  }
}

/** Only typed words wait, and never on their way to a person. Guided mode answers at no cost. */
function mayWait({ servedBy, inputs }: Turn): boolean {
  const isTyped = inputs.every((input) => input.type === "message" && !input.answer && !personRequest(input.text));
  return servedBy === "model" && isTyped;
}

function hasShownNothing(chat: ChatContext): boolean {
  const { lastSeqAtStart, returnedHandoff } = currentTurn(chat);
  if (chat.draft || returnedHandoff) return false;
  return chat.store
    .eventsAfter(lastSeqAtStart)
    .every((event) => event.type === "photo" || (event.type === "message" && event.author === "customer"));
}
