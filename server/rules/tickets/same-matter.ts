import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import type { Referral } from "../../ports/shop-api.ts";

type Open = Pick<Ticket, "number" | "conversationId" | "handoff">;

/** Further matters join the latest, so that one chat cannot fill the queue. */
const MOST_PER_CHAT = 5;

function isSameOrder({ order: a }: Handoff, { order: b }: Handoff): boolean {
  return a?.source === b?.source && a?.id === b?.id;
}

/** To answer and to look into it are one kind of work. Each remedy is another. */
function workOf({ recommendedAction: { type } }: Handoff): string {
  return type === "reply" ? "investigate" : type;
}

function sharesUnits({ lineIds: a }: Handoff, { lineIds: b }: Handoff): boolean {
  return !a || !b || a.some((id) => b.includes(id));
}

/**
 * The ticket that a priced request grows out of, as a refund does out of a lost parcel. Deciding the request resolves
 * it, so unless a specialist names it, one that names no units, or others too, stays apart.
 */
export function ticketBehind<Found extends Open>(open: Found[], { handoff, sameAs }: Referral): Found | undefined {
  return open.find(({ number, handoff: other }) => {
    const { type, action } = other.recommendedAction;
    if (!other.aside || action !== null || !isSameOrder(other, handoff)) return false;
    if (sameAs !== undefined) return number === sameAs;
    return type !== "reply" && other.lineIds?.length && other.lineIds.every((id) => handoff.lineIds?.includes(id));
  });
}

/**
 * Which of a customer's open tickets, newest first, already has a handoff's matter. A specialist may name it or say
 * that there is none. Where nobody says, code goes by the order, the units, the reason and the kind of work.
 */
export function ticketWithMatter<Found extends Open>(open: Found[], referral: Referral): Found | undefined {
  const { handoff, sameAs, conversationId } = referral;
  const isAlike = ({ handoff: other }: Open): boolean =>
    isSameOrder(other, handoff) && sharesUnits(other, handoff) && other.reason === handoff.reason;
  const named = open.find(({ number }) => number === sameAs);
  const beside = open.filter((ticket) => ticket.handoff.aside && ticket.conversationId === conversationId);
  if (handoff.aside) {
    const isRepeat = ({ handoff: other }: Open): boolean =>
      other.rootCause === handoff.rootCause || (sameAs !== null && workOf(other) === workOf(handoff));
    const overflow = beside.length >= MOST_PER_CHAT ? beside[0] : undefined;
    return named ?? open.find((ticket) => isAlike(ticket) && isRepeat(ticket)) ?? overflow;
  }

  // The customer is about to wait on the ticket, so it must be one that no other chat waits on.
  if (named) return beside.find((ticket) => ticket === named);
  if (handoff.takeover || handoff.reason === "sensitive") return undefined;
  if (handoff.reason !== "customer_request") return beside.find(isAlike);
  // Whoever asks for a person after staff were given a matter is taken to mean that matter, unless they have a new one.
  const hasOwnRequest = handoff.recommendedAction.type === "deny";
  return hasOwnRequest ? undefined : beside.find((ticket) => !handoff.order || isSameOrder(ticket.handoff, handoff));
}
