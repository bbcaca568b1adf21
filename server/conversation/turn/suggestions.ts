import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { Suggestion } from "../../../schema/domain/events.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { BUILT_IN_KINDS, modeOf, ON_THE_ORDER, ON_UNITS, TRAITS, toolOf } from "../../actions/traits.ts";
import type { RoutedConcern } from "../../agent/router.ts";
import { classify } from "../../guided/classifier/classify.ts";
import { isReturnable } from "../../rules/foresight.ts";
import { fitsOrder } from "../../rules/offers/reach.ts";
import { originalWording } from "../../texts/policy-wording.ts";
import { say } from "../../texts/say.ts";
import type { ChatContext } from "../chat-context.ts";
import { openProposals } from "../proposals/proposals.ts";
import { currentTurn, type TurnStep } from "./turn.ts";

type Offer = BuiltInKind | "track";

const TRACK = "track_shipment";
/** The others come on a card, or need a ground that takes a call to check. */
const SUGGESTED = ["menu", "order"];
const RECENT_EVENTS = 10;

/** What the specialist who holds the chat can do next about the order in question. It costs no model call. */
export function suggestReplies(chat: ChatContext): Suggestion[] {
  const { mode, customer, thread, facts, locale } = chat.state;
  const policy = chat.terms?.policy;
  const specialist = policy?.specialists.find(({ id }) => id === thread?.specialist);
  const order = facts.focus;
  if (mode !== "agent" || !customer || !policy || !specialist || !order || awaitsAnswer(chat)) return [];
  // The order was read before a refund or change was asked for, so it no longer says what is possible.
  const requests = facts.attempts.filter(({ tool }) => BUILT_IN_KINDS.some((kind) => toolOf(kind) === tool));
  if ([...requests, ...facts.entries].some(({ orderId }) => orderId === order.number)) return [];

  const tracked = facts.attempts.at(-1)?.tool === TRACK;
  const can = chat.orders.source(order.source)?.capabilities;
  return offersFor(order, policy, chat.platform.now())
    .filter((offer) => offer === "track" || (SUGGESTED.includes(TRAITS[offer].offered) && fitsOrder(offer, order, can)))
    .filter((offer) => specialist.tools.includes(offer === "track" ? TRACK : toolOf(offer)))
    .filter((offer) =>
      offer === "track" ? !tracked : policy.mode !== "answer_only" && modeOf(policy, offer) !== "off",
    )
    .map((offer) => ({
      text: say(locale, `suggest.${offer}`, { order: `#${order.number}` }),
      specialist: specialist.id,
    }));
}

function awaitsAnswer(chat: ChatContext): boolean {
  const last = chat.store.recentEvents(RECENT_EVENTS).findLast((event) => event.type === "message");
  return /[?？؟]$/.test(last?.text ?? "") || openProposals(chat).length > 0;
}

function offersFor(order: Order, policy: Policy, now: number): Offer[] {
  if (order.status === "paid" || order.status === "unpaid") {
    return [...ON_THE_ORDER, ...ON_UNITS.filter((kind) => TRAITS[kind].offered === "order")];
  }
  if (isReturnable(policy, order, now)) return ON_UNITS;
  return order.status === "shipped" ? ["track"] : [];
}

/** The concern of a turn that is one tap on a suggestion or a starter. Null leaves it to the router. */
export function tappedConcern({ chat, policy }: TurnStep): RoutedConcern | null {
  const [input, ...others] = currentTurn(chat).inputs;
  if (input?.type !== "message" || input.answer?.type !== "suggestion" || others.length > 0) return null;
  // The local classifier has learnt English only, which is how the policy words a translated starter.
  const words = originalWording(input.text);
  const isEnglish = words !== input.text || chat.state.locale.startsWith("en");
  const named = input.answer.specialist ?? (isEnglish ? classify(words, policy) : null);
  const specialist = policy.specialists.find(({ id }) => id === named);
  return specialist ? { specialist: specialist.id, summary: input.text } : null;
}
