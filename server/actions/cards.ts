import type { ActionKind } from "../../schema/domain/action.ts";
import { addressLines } from "../../schema/domain/address-lines.ts";
import { formatMoney, type Money } from "../../schema/domain/currency.ts";
import type { EventOf, Offer, OptionRows, Row, StoredEvent, WordedEvent } from "../../schema/domain/events.ts";
import { languageOf, say, type TextKey } from "../texts/say.ts";
import { MONEY_BACK } from "./choices.ts";
import { sayValues } from "./request-wording.ts";
import { sayWhatFollows, wordSteps } from "./step-wording.ts";
import { endsAs, givesCredit, TRAITS } from "./traits.ts";

type RowsOf<Type extends "proposal" | "receipt"> = NonNullable<EventOf<Type>["rows"]>;

/** Words a card from its stored fields alone, so that a card of any age reads in any language. */
export function withRows(event: StoredEvent, locale: string): WordedEvent {
  if (event.type === "proposal") return { ...event, rows: withChoice(proposalRows(event, locale), event, locale) };
  return event.type === "receipt" ? { ...event, rows: receiptRows(event, locale) } : event;
}

/** A price difference is signed, so words say who pays. Every other amount goes to the customer. */
function totalRow(kind: ActionKind, amount: Money, needsReview: boolean, locale: string): Row {
  let key: TextKey = givesCredit(kind) ? "proposal.youGetCredit" : "proposal.youGet";
  if (TRAITS[kind].pays === "quoted") key = "own.amount";
  if (needsReview) key = "proposal.requested";
  if (TRAITS[kind].pays === "difference" && amount.minor >= 0)
    key = amount.minor ? "proposal.youPay" : "proposal.noDifference";
  return { text: say(locale, key), amount: { ...amount, minor: Math.abs(amount.minor) } };
}

/** Follows the sentence on a cancellation that has no money to pay back. */
function ifUnpaid({ kind, amount }: Pick<Offer, "kind" | "amount">, locale: string): string {
  return TRAITS[kind].pays === "rest" && !amount ? ` ${say(locale, "proposal.nothingPaid")}` : "";
}

function proposalRows(proposal: Offer, locale: string): RowsOf<"proposal"> {
  const { kind, lines, shipping, address, amount, deductions = [], payments = [], needsReview } = proposal;
  const { bonus, settlesAs } = proposal;
  const { pays, changesParcel, sendsGoods } = TRAITS[kind];
  const own: TextKey = sendsGoods && proposal.sendsBack ? "steps.follows.goods" : `proposal.${kind}.about`;
  const about: TextKey = settlesAs ? `return.about.${settlesAs}` : own;
  // What the units once cost is no part of a price difference or of a free replacement.
  const priced = amount !== null && pays !== "difference";
  const origin =
    proposal.replacementOrder && say(locale, "proposal.forReplacement", { order: proposal.replacementOrder });
  const units = lines.map(({ quantity, name, variantName: variant, amount: cost }) => ({
    text: `${quantity} × ${name}`,
    note: variant ? say(locale, "proposal.becomes", { variant }) : origin,
    amount: priced ? cost : null,
  }));
  const kept = deductions.map(({ type, amount: cut }) => ({
    text: say(locale, `proposal.${type}`),
    amount: { ...cut, minor: -cut.minor },
  }));
  return {
    icon: changesParcel || sendsGoods ? "parcel" : "back",
    title: proposal.own?.title ?? say(locale, settlesAs ? `return.for.${settlesAs}` : `proposal.${kind}`),
    items: [
      ...(proposal.own ? [proposal.own.sentence, ...sayValues(locale, proposal.own)] : []).map((text) => ({
        text,
        amount: null,
      })),
      ...units,
      ...(shipping?.minor ? [{ text: say(locale, "proposal.shipping"), amount: shipping }] : []),
      ...kept,
      ...(bonus ? [{ text: say(locale, "proposal.bonus"), amount: bonus }] : []),
    ],
    details: address ? addressLines(address, languageOf(locale).lang) : [],
    total: amount && totalRow(endsAs(proposal), amount, needsReview, locale),
    shares: payments.map((share) => ({ text: say(locale, `proposal.to.${share.method}`), amount: share.amount })),
    next: say(locale, needsReview ? "proposal.review" : about) + ifUnpaid(proposal, locale),
    confirm: say(locale, `proposal.${needsReview ? "review" : kind}.confirm`),
    announcement: say(locale, `proposal.${kind}.confirm`),
  };
}

function optionRows(option: Offer & { id: string }, locale: string): OptionRows {
  const { id, kind, amount, bonus, needsReview, explanation } = option;
  const comesBack = TRAITS[kind].goodsTravelBack;
  const ending = option.settlesAs ?? (comesBack ? MONEY_BACK : kind);
  const what = TRAITS[ending].sendsGoods ? "goods" : givesCredit(ending) ? "credit" : "money";
  const needs: TextKey[] = [
    ...(comesBack || !needsReview ? [`choice.needs.${comesBack ? "return" : "nothing"}` as const] : []),
    ...(needsReview ? ["choice.needs.review" as const] : []),
  ];
  return {
    id,
    title: say(locale, `proposal.${ending}`),
    amount,
    gives: bonus?.minor
      ? say(locale, "choice.gives.bonus", { bonus: formatMoney(bonus, locale) })
      : say(locale, `choice.gives.${what}`),
    needs: needs.map((key) => say(locale, key)),
    needsReview,
    explanation,
    rows: proposalRows(option, locale),
  };
}

function withChoice(rows: RowsOf<"proposal">, proposal: EventOf<"proposal">, locale: string): RowsOf<"proposal"> {
  const options = proposal.options?.map((option) => optionRows(option, locale));
  if (!options) return rows;
  const titles = new Intl.ListFormat(languageOf(locale).lang, { type: "disjunction" }).format(
    options.map(({ title }) => title),
  );
  const announcement = say(locale, "choice.announcement", { options: titles });
  return { ...rows, announcement, choice: { title: say(locale, "choice.title"), options } };
}

/** What stands before an amount that has not changed hands. Null once it has, or when it never will. */
function dueLabel(receipt: EventOf<"receipt">): TextKey | null {
  const { kind, status, amount } = receipt;
  const isCredit = givesCredit(endsAs(receipt));
  const { pays } = TRAITS[kind];
  if (!amount?.minor || status === "failed") return null;
  if (pays === "on_arrival") return isCredit ? "receipt.due.creditOnArrival" : "receipt.due.onArrival";
  if (pays === "difference") return amount.minor > 0 ? "proposal.youPay" : "receipt.due.back";
  if (status === "succeeded") return null;
  if (pays === "quoted") return "own.amount";
  return isCredit ? "receipt.due.credit" : "receipt.due.back";
}

export function receiptRows(receipt: EventOf<"receipt">, locale: string): RowsOf<"receipt"> {
  const { kind, status, amount, settlesAs, code, steps } = receipt;
  const { pays } = TRAITS[kind];
  const isSigned = pays === "difference";
  const due = dueLabel(receipt);
  const total = amount && (due || (isSigned && status !== "failed")) ? totalRow(kind, amount, false, locale) : null;
  // With nothing paid there is no rest to pay back, and the receipt must not speak of one.
  const done: TextKey = pays === "rest" && !amount ? `proposal.${kind}.about` : `receipt.${kind}.done`;
  const values = receipt.own?.values.length ? `${sayValues(locale, receipt.own).join(" · ")}. ` : "";
  return {
    title: say(locale, `receipt.${kind}.${status}`, { what: receipt.own?.title ?? "" }),
    amount: isSigned || due ? null : amount,
    total: total && due ? { ...total, text: say(locale, due) } : total,
    due: due !== null,
    ...(code && { code: { label: say(locale, "receipt.codeLabel"), value: code } }),
    ...(steps && { steps: wordSteps(locale, receipt.orderId ?? "", steps) }),
    next: steps
      ? sayWhatFollows(locale, steps)
      : values +
        say(locale, status === "succeeded" ? (settlesAs ? `return.ends.${settlesAs}` : done) : `receipt.${status}`, {
          amount: amount ? formatMoney(amount, locale) : "",
        }) +
        (status === "succeeded" ? ifUnpaid(receipt, locale) : ""),
  };
}
