import type { InboundMail } from "../../../../schema/domain/mail/inbound-mail.ts";
import { withoutTag } from "./headers.ts";
import {
  attributionBefore,
  FORWARDED,
  filledLineBefore,
  headerBlockAt,
  isWholeAttribution,
  type QuoteHead,
} from "./quote-heads.ts";

const REPLY_PREFIX =
  /^(?:\s*(?:re|aw|sv|vs|res|rif|r|antw|odp|ynt|ответ|回复|回覆|答复|返信|답장|رد)(?:\[\d+\])? ?[:：])+\s*/i;
const FORWARD_PREFIX = /^\s*\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|pd|转发|轉寄|転送|전달|إعادة توجيه) ?[:：]/i;
const MARKED = /^ {0,3}>/;
/** "More than", and what a mailbox file does to a line that begins with "From". */
const NO_MARK = /^ {0,3}>(?:=| ?\p{Sc}?\d|From )/u;

export interface QuoteContext {
  subject: string;
  /** Whether its headers name an earlier mail. */
  answers: boolean;
  /** The shop's addresses, in lower case. */
  shop: string[];
}

export function hasMarkedQuote(text: string): boolean {
  return /^>/m.test(text);
}

function tidy(lines: string[]): string {
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function markedRuns(lines: string[]): QuoteHead[] {
  const runs: QuoteHead[] = [];
  for (const [index, line] of lines.entries()) {
    const last = runs.at(-1);
    // The rest of a wrapped attribution can begin with its address's closing bracket.
    const closesAddress = /^>(?::| [\p{L} ]{1,20}:)\s*$/u.test(line) && /@\S+$/.test(lines[index - 1] ?? "");
    if (!MARKED.test(line) || (closesAddress && last?.end !== index)) continue;
    if (last?.end === index) last.end++;
    else runs.push({ start: index, end: index + 1 });
  }
  return runs;
}

/** Some clients put the attribution above the quote, and others on its first lines. */
function attributionOf(lines: string[], run: QuoteHead): QuoteHead | null {
  const above = attributionBefore(lines, filledLineBefore(lines, run.start) + 1);
  if (above) return above;
  const inside = lines.slice(run.start, Math.min(run.end, run.start + 12)).map((line) => line.replace(/^[> ]+/, ""));
  const first = inside.findIndex((line) => line !== "");
  const hasHead =
    [1, 2].some((length) => attributionBefore(inside, first + length)?.start === first) ||
    [0, 1].some((offset) => headerBlockAt(inside, first + offset, ""));
  return hasHead ? { start: run.start, end: run.start + first + 2 } : null;
}

function isFromShop(lines: string[], { start, end }: QuoteHead, { shop }: QuoteContext): boolean {
  const sender = /[^\s<>[\]:"']{1,100}@[\w.-]+/.exec(lines.slice(start, end).join(" "))?.[0] ?? "";
  return shop.includes(withoutTag(sender));
}

function isForwarded(lines: string[], start: number): boolean {
  return [start, filledLineBefore(lines, start)].some((line) => FORWARDED.test(lines[line] ?? ""));
}

function without(lines: string[], spans: QuoteHead[]): string[] {
  const kept = [...lines];
  for (const { start, end } of spans) kept.fill("", start, end);
  return kept;
}

/** The heads of quotes that have no marks. */
function unmarkedHeads(lines: string[], subject: string, isReply: boolean): (QuoteHead & { isSure: boolean })[] {
  const heads = [];
  for (const [index, line] of lines.entries()) {
    if (!/[:：]|[-—_]{2}|> wrote/.test(line) || index < (heads.at(-1)?.end ?? 0)) continue;
    const block = headerBlockAt(lines, index, isReply ? subject.replace(REPLY_PREFIX, "") : "");
    const head = block ?? attributionBefore(lines, index + 1);
    if (!head || (!block && !isWholeAttribution(lines.slice(head.start, head.end).join(" ")))) continue;
    heads.push({ ...head, isSure: isReply || (block?.byClient ?? false) });
  }
  return heads.filter(({ start }) => !isForwarded(lines, start));
}

/**
 * The sender's new words. In doubt a line stays: a forwarded mail, whatever stands between and below marked quotes, and
 * whatever the sender has quoted or pasted above their client's own quote.
 */
export function cutQuotes(text: string, context: QuoteContext): Pick<InboundMail, "text" | "unmarked"> {
  const all = text.split("\n");
  if (FORWARD_PREFIX.test(context.subject)) return { text: tidy(all), unmarked: null };
  const isReply = context.answers || REPLY_PREFIX.test(context.subject);
  const runs = markedRuns(all)
    .filter(({ start }) => !isForwarded(all, start))
    .map((run) => ({ ...run, head: attributionOf(all, run) }))
    .filter(({ start, end, head }) => head || end - start > 1 || !NO_MARK.test(all[start] ?? ""));
  const first = runs.find(({ head }) => head);
  const marked = first ? runs.slice(runs.indexOf(first)) : [];
  const lines = without(
    all,
    marked.map(({ start, end, head }) => ({ start: head?.start ?? start, end })),
  );

  const heads = unmarkedHeads(lines, context.subject, isReply);
  const marksTheShops = first?.head && isFromShop(all, first.head, context);
  const head =
    heads.find((each) => isFromShop(lines, each, context)) ?? heads.find(({ isSure }) => isSure && !marksTheShops);
  if (!head) return { text: tidy(!first && isReply ? without(all, runs) : lines), unmarked: null };
  const [above, quote] = [tidy(lines.slice(0, head.start)), tidy(lines.slice(head.end))];
  // With nothing above the quote, the answer is somewhere in or below it.
  return { text: above || quote, unmarked: { above, quote } };
}
