import type { ChatContext } from "../chat-context.ts";

const HOUR_MS = 3_600_000;

/** An assistant speaks for the customer, who has not taken the chat over in a browser or by mail. It can confirm nothing. */
export function isByAssistant({ state: { assistant, mail, tokenIds } }: ChatContext): boolean {
  return assistant !== null && mail === null && tokenIds.length === 0;
}

/** Each is a mail to the customer. */
const CARDS_PER_HOUR = 10;

export function hasHadTooManyCards({ store, platform }: ChatContext): boolean {
  const cards = store.eventsAfter(0).filter(({ type }) => type === "proposal");
  return platform.now() - Date.parse(cards.at(-CARDS_PER_HOUR)?.at ?? "") < HOUR_MS;
}
