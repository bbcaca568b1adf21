import type { Page } from "../../../schema/api/staff.ts";
import type { Deduction } from "../../../schema/domain/action.ts";
import { type Money, toDecimal } from "../../../schema/domain/currency.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { itemsOf } from "../../actions/request-wording.ts";
import { TRAITS } from "../../actions/traits.ts";
import { pause } from "../../ports/waiting.ts";

/** A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe keeps it text. */
function text(value: string | null): string {
  if (!value) return "";
  const inert = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

function decimal(money: Money | null): string {
  return money ? toDecimal(money) : "";
}

function isReturn({ kind }: LedgerEntry): boolean {
  return TRAITS[kind].pays === "on_arrival";
}

/** Only on the entry that paid, so that the column adds up. */
function taken(entry: LedgerEntry, type: Deduction["type"]): string {
  const deduction = entry.deductions?.find((candidate) => candidate.type === type);
  return deduction && entry.status === "succeeded" && !isReturn(entry) ? decimal(deduction.amount) : "";
}

const COLUMNS: Record<string, (entry: LedgerEntry) => string> = {
  id: ({ id }) => text(id),
  created_at: ({ createdAt }) => createdAt,
  kind: ({ kind }) => kind,
  status: ({ status }) => status,
  // A return's amount would stand a second time on its refund, or never be paid at all. Credit has its own column.
  amount: (entry) => decimal(isReturn(entry) || TRAITS[entry.kind].pays === "credit" ? entry.refunded : entry.amount),
  currency: ({ amount }) => text(amount?.currency ?? null),
  order: ({ orderId }) => text(orderId),
  source: ({ source }) => text(source),
  customer: ({ customerEmail }) => text(customerEmail),
  items: ({ lines }) => text(itemsOf(lines)),
  approved_by: ({ approvedBy }) => text(approvedBy),
  settled_by: ({ settledBy }) => text(settledBy),
  reference: ({ reference }) => text(reference),
  return_state: ({ returnState }) => returnState ?? "",
  ticket: ({ ticketId }) => text(ticketId),
  refund_due: (entry) => decimal(isReturn(entry) && !entry.settlesAs ? entry.due : null),
  refunded: ({ refunded }) => decimal(refunded),
  credited: ({ credited }) => decimal(credited),
  bonus: ({ credited, bonus }) => decimal(credited && (bonus ?? null)),
  restocking_fee: (entry) => taken(entry, "restocking_fee"),
  return_postage: (entry) => taken(entry, "return_postage"),
  settles_as: ({ settlesAs }) => settlesAs ?? "",
  action_id: ({ actionId }) => actionId ?? "",
  input: ({ own }) => text(own ? valuesText(own) : null),
};

/** Reads a page only when the client has taken the one before. */
export function ledgerCsv(readPage: (cursor?: string) => Page<LedgerEntry>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const cells = Object.values(COLUMNS);
  let cursor: string | undefined;
  return new ReadableStream({
    // Without the byte order mark, Excel does not read the file as UTF-8.
    start: (stream) => stream.enqueue(encoder.encode(`\ufeff${Object.keys(COLUMNS).join(",")}\r\n`)),
    async pull(stream): Promise<void> {
      // A fast reader must not keep the process from its other work.
      await pause();
      const { items, next } = readPage(cursor);
      const rows = items.map((entry) => `${cells.map((cell) => cell(entry)).join(",")}\r\n`);
      if (rows.length > 0) stream.enqueue(encoder.encode(rows.join("")));
      if (next === null) stream.close();
      else cursor = next;
    },
  });
}
