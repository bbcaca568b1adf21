import type { Memory, Statement } from "../../../schema/stored/conversation-state.ts";
import type { ChatContext } from "../chat-context.ts";
import { isWithheld } from "../identity/visibility.ts";
import { currentTurn } from "../turn/turn.ts";
import { keepPromises, keepStatements } from "./statements.ts";

function memoryOf({ state }: ChatContext): Memory {
  return { readSeq: 0, statements: [], ...state.memory };
}

export function noteLanguage(chat: ChatContext, writesIn: string | undefined): void {
  if (writesIn) chat.store.update({ memory: { ...memoryOf(chat), writesIn } });
}

/** Reads on from where it last stopped, so that the work does not grow with the chat. */
export function updateMemory(chat: ChatContext): void {
  const { lastSeqAtStart } = currentTurn(chat);
  const memory = memoryOf(chat);
  for (const event of chat.store.eventsAfter(memory.readSeq)) {
    if (event.type === "message" && event.seq <= lastSeqAtStart) {
      memory.statements = keepStatements(memory.statements, event);
    }
  }
  chat.store.update({ memory: { ...memory, readSeq: lastSeqAtStart } });
}

/** `quotes` are a model's, so only the words of the replies after `afterSeq` are kept. */
export function notePromises(chat: ChatContext, afterSeq: number, quotes: string[]): void {
  if (quotes.length === 0) return;
  const memory = memoryOf(chat);
  for (const event of chat.store.eventsAfter(afterSeq)) {
    if (event.type === "message" && event.author === "agent") {
      memory.statements = keepPromises(memory.statements, event, quotes);
    }
  }
  chat.store.update({ memory });
}

/** What was said before verification lapsed may hold order data, so it waits until that is renewed. */
export function rememberedStatements(chat: ChatContext): Statement[] {
  return chat.state.memory?.statements.filter(({ seq }) => !isWithheld(chat, seq)) ?? [];
}
