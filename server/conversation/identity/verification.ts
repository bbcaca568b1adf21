import { createHash } from "node:crypto";
import type { CodeLength } from "../../../schema/api/widget.ts";
import type { VerifiedCustomer } from "../../../schema/domain/customer.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { ChatContext } from "../chat-context.ts";
import { noteAttempt } from "../context/case-facts.ts";
import { closeThread } from "../context/thread.ts";
import { ticketsBeside } from "../handoff/tickets-beside.ts";
import { closeProposal, openProposals } from "../proposals/proposals.ts";
import { addInput, addJob } from "../store/queues.ts";
import { codeLikeNumbers, findTypedCode, type TypedCode } from "./typed-code.ts";
import { withholdThePast } from "./visibility.ts";

export const VERIFICATION_LIFE_MS = 30 * 60_000;

/** Longer than a code lives, so that one typed too late is still kept from the model. */
const CODE_WATCH_MS = 60 * 60_000;

export const DIFFERENT_CUSTOMER = fail(
  "different_customer",
  "This conversation belongs to another customer. Start a new one.",
);

export function requireVerification({ store, state }: ChatContext): void {
  const asked = store.recentEvents(1)[0]?.type === "verification_required";
  if (state.customer || asked) return;
  store.append({ type: "verification_required", email: state.ownerEmail ?? state.claimedEmail });
}

export function noteCodeSent({ store, platform }: ChatContext, email: string, { digits }: CodeLength): void {
  store.update({ claimedEmail: email, codeSentAt: platform.now() });
  store.append({ type: "code_sent", email, digits });
}

/** A conversation belongs for life to its first verified address. Verifying takes it from every other visitor. */
export function verify(
  chat: ChatContext,
  visitorId: string,
  customer: VerifiedCustomer,
): Result<null, "different_customer"> {
  const { ownerEmail, customer: current } = chat.state;
  if (ownerEmail !== null && ownerEmail !== customer.email) {
    return DIFFERENT_CUSTOMER;
  }
  chat.store.update({ customer, ownerEmail: customer.email, codeSentAt: null, withheld: null });
  if (customer.verifiedBy === "code") chat.store.update({ inboxLost: false });
  for (const channel of chat.channels) channel.verified(visitorId);
  if (!current) chat.store.append({ type: "verified", email: customer.email });
  const { ticketId } = chat.state;
  const unnamed = current ? [] : [...ticketsBeside(chat), ...(ticketId ? [ticketId] : [])];
  for (const id of new Set(unnamed)) addJob(chat, { type: "identify_ticket", ticketId: id, customer });
  return ok(null);
}

/** Lets whatever waited for verification go on. */
export function resumeAfterVerification(chat: ChatContext): void {
  addInput(chat, { type: "verified" });
  chat.store.update({ turnOpen: true });
}

export type CodeFailure = "invalid_code" | "rate_limited" | "different_customer";

/** Applies the Shop's verdict on a code, from the form or from the chat box alike. */
export function acceptCode(
  chat: ChatContext,
  visitorId: string,
  code: string,
  verdict: Result<VerifiedCustomer, CodeFailure>,
): Result<null, CodeFailure> {
  const result = verdict.ok ? verify(chat, visitorId, verdict.value) : verdict;
  if (result.ok) {
    chat.store.update({ spentCodeHash: hashCode(chat, code) });
    resumeAfterVerification(chat);
  } else {
    noteAttempt(chat, { tool: "verification", orderId: null, outcome: result.error.code, detail: null });
  }
  return result;
}

export function isAwaitingCode({ state, platform }: ChatContext): boolean {
  return state.codeSentAt !== null && platform.now() - state.codeSentAt < CODE_WATCH_MS;
}

/**
 * While a code is out, a message of nothing but digits of its length is a guess. Among words, digits may as well be an
 * order's number, so there they count only if they are the code. Afterwards only the accepted code does.
 */
export async function codeInMessage(chat: ChatContext, text: string, ip: string): Promise<TypedCode | null> {
  const isSpent = (digits: string): boolean => hashCode(chat, digits) === chat.state.spentCodeHash;
  const numbers = isAwaitingCode(chat) ? codeLikeNumbers(text) : [];
  if (numbers.length === 0) return findTypedCode(text, isSpent);
  const events = chat.store.eventsAfter(0);
  const wasSent = ({ length }: string): boolean =>
    length === 6 || events.some((event) => event.type === "code_sent" && event.digits === length);
  const guess = findTypedCode(text, wasSent);
  if (guess?.isOffered) return guess;
  // A number that the chat already shows is no secret, and need not be compared again.
  const shown = events.flatMap((event) => (event.type === "message" ? codeLikeNumbers(event.text) : []));
  const fresh = numbers.filter((digits) => wasSent(digits) && !shown.includes(digits));
  const code = fresh.length > 0 ? await chat.shop.recogniseCode(chat.store.id, fresh, ip) : null;
  const found = findTypedCode(text, (digits) => digits === code || isSpent(digits));
  return found && { ...found, code: code ?? found.code };
}

function hashCode({ store }: ChatContext, code: string): string {
  return createHash("sha256").update(`${store.id} ${code}`).digest("base64url");
}

/** Order data leaves the agent's reach with the verification: its thread and unmailed cards close. It leaves the visitor's too. */
export function lapse(chat: ChatContext): void {
  chat.interrupt();
  for (const { id, mailedTo } of openProposals(chat)) if (!mailedTo) closeProposal(chat, id, "stale");
  closeThread(chat);
  const { turn } = chat.state;
  chat.store.update({
    customer: null,
    withdrawnTicketId: null,
    concerns: [],
    guided: null,
    turn: turn && {
      ...turn,
      dispatched: false,
      inputs: turn.inputs.filter(({ type }) => type === "message"),
      mayAnswer: undefined,
      trackedOrders: undefined,
    },
  });
  withholdThePast(chat);
  chat.store.append({ type: "verification_lapsed" });
}
