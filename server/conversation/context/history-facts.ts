import { createHash } from "node:crypto";
import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { CustomerRequest } from "../../../schema/domain/request.ts";
import { sayLeftOut } from "../../actions/request-wording.ts";
import { describeSteps } from "../../actions/step-wording.ts";
import { endsAs, paysBack } from "../../actions/traits.ts";
import { serverNotice } from "../../agent/markup.ts";
import { localDate } from "../../normalize/calendar.ts";
import type { CustomerHistory } from "../../ports/shop-api.ts";
import type { ChatContext } from "../chat-context.ts";
import { contactOf } from "../identity/contact.ts";
import { describeCustomerRequest } from "./describe.ts";

const TICKET_SUBJECTS: Partial<Record<HandoffReason, string>> = {
  customer_request: "the customer asked for a person",
  needs_approval: "a request needs staff's approval",
};

/** As the receipt says. */
const MONEY_BACK = "Money goes back the way they paid, and can take a few days to show.";

function isPaidBack(request: CustomerRequest): boolean {
  return request.state === "done" && paysBack(endsAs(request)) && Boolean(request.amount?.minor);
}

export function labelOf(index: number): string {
  return `R${index + 1}`;
}

function stepsOn(request: CustomerRequest): string {
  const { orderId, steps } = request;
  const told = sayLeftOut("en", request);
  const next = steps && orderId ? ` The customer's steps: ${describeSteps(orderId, steps).join(" ")}` : "";
  return told ? `${next} The customer has been told: ${told}` : next;
}

/** Only ever that of whoever is in the chat now, so none of the customer's once verification has lapsed. */
export function historyOf({ state, terms }: ChatContext): CustomerHistory | null {
  return terms?.history?.email === (state.customer?.email ?? null) ? terms.history : null;
}

/** Code's sentences on open tickets, and on a verified customer's requests. The second look names them by these labels. */
export function historyFacts(chat: ChatContext): string[] {
  const history = historyOf(chat);
  const policy = chat.terms?.policy;
  if (!history || !policy) return [];
  const day = (at: number | string): string => localDate(at, policy.timezone);
  return [
    ...history.openTickets.map(({ number, createdAt, orderNumber, reason, status, whyReview, said }) => {
      const about = orderNumber ? ` about order ${orderNumber}` : "";
      const subject = TICKET_SUBJECTS[reason] ?? "a matter was passed to staff";
      const progress = status === "claimed" ? "Staff are working on it." : "It waits for staff.";
      const words = said.length > 0 && `The customer had written: ${said.map((text) => `"${text}"`).join(", ")}`;
      const opening = `Open ticket ${number}${about}, since ${day(createdAt)}: ${subject}.`;
      return [opening, progress, whyReview, words].filter(Boolean).join(" ");
    }),
    ...history.requests.map(
      (request, index) =>
        `Request ${labelOf(index)}, from ${day(request.createdAt)}: ${describeCustomerRequest(request)}${stepsOn(request)}`,
    ),
    ...(history.requests.some(isPaidBack) ? [MONEY_BACK] : []),
  ];
}

function describeWait({ open, opensAt, staffed, waitMinutes }: CustomerHistory["wait"], timeZone: string): string {
  if (!open) {
    const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "short", timeZone });
    return opensAt ? `Staff are away until ${format.format(new Date(opensAt))} (${timeZone}).` : "Staff are away.";
  }
  if (!staffed) return "No staff are online, so a reply may take a while.";
  if (waitMinutes === null) return "Staff are online. The wait is not known.";
  return `Staff usually reply within ${waitMinutes} ${waitMinutes === 1 ? "minute" : "minutes"}.`;
}

function describeMail(chat: ChatContext, canMail: boolean): string {
  if (!canMail) return "Their news appears only in this chat, and is never mailed.";
  const { email, proven } = contactOf(chat);
  if (email === null) return "Missed news is mailed only if the customer leaves an address when a ticket opens.";
  return proven ? "News that the customer misses here is mailed to them." : "A mail tells the customer of missed news.";
}

/** What the customer can expect once staff have something of theirs. */
export function outlook(chat: ChatContext): string {
  const history = historyOf(chat);
  const policy = chat.terms?.policy;
  if (!history || !policy) return "";
  return `${describeWait(history.wait, policy.timezone)} ${describeMail(chat, history.canMail)}`;
}

function standingFacts(chat: ChatContext): string[] {
  return [...historyFacts(chat), outlook(chat)];
}

export function historyDigest(chat: ChatContext): string {
  return createHash("sha256").update(standingFacts(chat).join("\n")).digest("base64url");
}

/** A notice for the open thread, if any of that has changed since it was last told. Call inside a write. */
export function newsForThread(chat: ChatContext): string {
  const { thread } = chat.state;
  const told = historyDigest(chat);
  if (!thread || thread.told === told || !historyOf(chat)) return "";
  chat.store.update({ thread: { ...thread, told } });
  const none = historyOf(chat)?.openTickets.length === 0 ? " No ticket is open." : "";
  const opening = `As things stand now, in place of all earlier word on tickets and requests.${none}`;
  return `${serverNotice("standing", [opening, ...standingFacts(chat)].join("\n"))}\n`;
}
