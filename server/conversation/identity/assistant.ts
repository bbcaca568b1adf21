import type { ChatContext } from "../chat-context.ts";

/** An assistant speaks for the customer, who has not taken the chat over in a browser or by mail. It can confirm nothing. */
export function isByAssistant({ state: { assistant, mail, tokenIds } }: ChatContext): boolean {
  return assistant !== null && mail === null && tokenIds.length === 0;
}
