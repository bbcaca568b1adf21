import { formatMoney } from "../../schema/domain/currency.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import { sayRequest, sayValues } from "../actions/request-wording.ts";
import { sayWhatFollows, wordSteps } from "../actions/step-wording.ts";
import { endsAs, givesCredit, movesValue, sendsAgain } from "../actions/traits.ts";
import { localDate } from "../normalize/calendar.ts";
import { sayDate } from "../texts/say.ts";
import type { GuidedTurn } from "./guided-turn.ts";

export async function requestsOn(turn: GuidedTurn, order: Order): Promise<CustomerRequest[]> {
  return (await turn.context.shop.books(order)).requests;
}

/** Leaves out those that have no bearing on money or items, such as a new address. */
export function remediesAmong(requests: CustomerRequest[]): CustomerRequest[] {
  return requests.filter(movesValue);
}

export function mentionDate(
  turn: GuidedTurn,
  requestedAt: string | null,
  receivedAt: string | null = null,
  came: "arrived" | "partArrived" = "arrived",
): void {
  const { locale, policy } = turn.context;
  const latest = receivedAt ?? requestedAt;
  if (!latest) return;
  const date = sayDate(locale, localDate(latest, policy.timezone));
  turn.mention(receivedAt ? `guided.returnStatus.${came}` : "guided.refundStatus.requested", { date });
}

/** Messages are shown as Markdown, and a product's name or an address is none. */
export function asPlainText(line: string): string {
  return line.replace(/[\\`*_[\]]/g, "\\$&");
}

export function mentionRequest(turn: GuidedTurn, request: CustomerRequest): void {
  const { locale } = turn.context;
  const { orderId: order, refundedSoFar } = request;
  turn.mentionText(sayRequest(locale, request));
  if (request.own?.values.length) turn.mentionText(asPlainText(sayValues(locale, request.own).join("\n")));
  const isPart = request.steps || request.closed || request.lapsed;
  mentionDate(turn, request.createdAt, request.receivedAt, isPart ? "partArrived" : "arrived");
  if (order === null) return;
  if (refundedSoFar)
    turn.mention("guided.refundStatus.succeeded", { amount: formatMoney(refundedSoFar, locale), order });
  if (request.state === "done" && sendsAgain(endsAs(request))) turn.mention("receipt.replace.done");
  if (request.state === "done" && givesCredit(endsAs(request))) turn.mention("request.creditCode");
  if (!request.steps) return;
  const steps = wordSteps(locale, order, request.steps).map(({ text, lines = [], link }) =>
    [text, ...lines.map(asPlainText), ...(link ? [`[${link.label}](${link.url})`] : [])].join("\n"),
  );
  for (const step of steps) turn.mentionText(step);
  // A return's own sentence has said what follows.
  if (request.steps.follows !== "money") turn.mentionText(sayWhatFollows(locale, request.steps));
}
