import type { ConfirmPage, Sheet, SheetLine } from "../../schema/api/mailed-links.ts";
import { formatMoney } from "../../schema/domain/currency.ts";
import type { EventOf, OptionRows, Row } from "../../schema/domain/events.ts";
import { say } from "../texts/say.ts";
import { receiptRows, withRows } from "./cards.ts";
import { sayOrder } from "./request-wording.ts";

// Cards for a reader who has no widget: in a mail, or on the page behind its link.

function lineOf({ text, note, amount }: Row, locale: string): SheetLine {
  return { text, ...(note && { note }), amount: amount ? formatMoney(amount, locale) : "" };
}

/** One for each remedy on the card, its own first. */
export function proposalOptions(proposal: EventOf<"proposal">, locale: string): ConfirmPage["options"] {
  const worded = withRows(proposal, locale);
  if (worded.type !== "proposal") return [];
  const subtitle = sayOrder(locale, proposal.orderId);
  const sheetOf = ({ rows, explanation }: Pick<OptionRows, "rows" | "explanation">): Sheet => ({
    title: rows.title,
    subtitle,
    lines: [...rows.items.map((row) => lineOf(row, locale)), ...rows.details.map((text) => ({ text, amount: "" }))],
    total: rows.total && lineOf(rows.total, locale),
    notes: [
      ...rows.shares.map(({ text, amount }) => (amount ? `${text}: ${formatMoney(amount, locale)}` : text)),
      explanation,
      rows.next,
    ].filter(Boolean),
  });
  const { rows } = worded;
  if (!rows.choice) return [{ title: rows.title, about: "", sheet: sheetOf(worded), confirm: rows.confirm }];
  return rows.choice.options.map((option) => ({
    id: option.id,
    title: option.title,
    about: [option.amount && formatMoney(option.amount, locale), option.gives, ...option.needs]
      .filter(Boolean)
      .join(" · "),
    sheet: sheetOf(option),
    confirm: option.rows.confirm,
  }));
}

/** Without the code of store credit or a return's steps, which have mails of their own to keep. */
export function receiptSheet(receipt: EventOf<"receipt">, locale: string): Sheet {
  const { title, amount, total, next } = receiptRows(receipt, locale);
  const row = total ?? (amount && receipt.status !== "failed" ? { text: say(locale, "byMail.amount"), amount } : null);
  return {
    title,
    subtitle: sayOrder(locale, receipt.orderId),
    lines: [],
    total: row && lineOf(row, locale),
    notes: [next],
  };
}
