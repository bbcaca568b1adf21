import type { ChatContext } from "../chat-context.ts";
import { lapse, VERIFICATION_LIFE_MS } from "../identity/verification.ts";
import { missedMailDueAt } from "../missed.ts";
import { closeProposal, openProposals } from "../proposals/proposals.ts";
import { pendingJobs } from "../store/queues.ts";

// Timers are read off the rows that they concern, so there is none to cancel and none to lose.

function lapsesAt({ state }: ChatContext): number {
  return state.customer ? state.activeAt + VERIFICATION_LIFE_MS : Infinity;
}

/** Called before anything reads the verification or a proposal, as a wake-up may come late. */
export function expireWhatIsDue(chat: ChatContext): void {
  if (chat.state.ownerEmail === null) return;
  const now = chat.platform.now();
  const expired = openProposals(chat).filter(({ expiresAt }) => expiresAt <= now);
  const lapsed = lapsesAt(chat) <= now;
  if (expired.length === 0 && !lapsed) return;
  chat.store.write(() => {
    for (const { id } of expired) closeProposal(chat, id, "expired");
    if (lapsed) lapse(chat);
  });
}

export function nextDueTime(chat: ChatContext): number | null {
  const expiries = openProposals(chat).map(({ expiresAt }) => expiresAt);
  const due = Math.min(lapsesAt(chat), missedMailDueAt(chat), pendingJobs(chat)[0]?.dueAt ?? Infinity, ...expiries);
  return Number.isFinite(due) ? due : null;
}
