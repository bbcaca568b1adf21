import type { InboundMail } from "../../../../schema/domain/mail/inbound-mail.ts";
import { withoutTag } from "./headers.ts";
import {
  attributionBefore,
  FORWARDED,
  filledLineBefore,
  hasTimeOrAddress,
  headerBlockAt,
  isForwarded,
  isWholeAttribution,
  type QuoteHead,
  unmarked,
} from "./quote-heads.ts";

const REPLY_PREFIX =
  /^(?:\[[^\]]*\])?(?:\s*(?:re|aw|sv|res|rif|r|antw|odp|ynt|ответ|回复|回覆|答复|返信|답장|رد)(?:\[\d+\])? ?[:：])+\s*/i;
/** "VS" is also Finnish for a reply, whose quote then stays. A gateway may put a tag such as "[External]" first. */
const FORWARD_PREFIX =
  /^(?:\[[^\]]*\])?\s*\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|vl|vs|videresend|pd|[iİ]lt|redir\.|转发|轉寄|転送|전달|إعادة توجيه) ?[:：]/i;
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

interface MarkedQuote extends QuoteHead {
  head: QuoteHead | null;
}

interface UnmarkedHead extends QuoteHead {
  /** Nobody would have typed or pasted it so. */
  byClient: boolean;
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
  const inside = lines.slice(run.start, Math.min(run.end, run.start + 12)).map((line) => unmarked(line));
  const first = inside.findIndex((line) => line !== "");
  const head =
    [1, 2].map((length) => attributionBefore(inside, first + length)).find((each) => each?.start === first) ??
    [0, 1].map((offset) => headerBlockAt(inside, first + offset, "")).find(Boolean);
  return head ? { start: run.start, end: run.start + head.end } : null;
}

function textOf(lines: string[], { start, end }: QuoteHead): string {
  return lines.slice(start, end).join(" ");
}

function isFromShop(lines: string[], head: QuoteHead, { shop }: QuoteContext): boolean {
  const sender = /[^\s<>[\]:"']{1,100}@[\w.-]+/.exec(textOf(lines, head))?.[0] ?? "";
  return shop.includes(withoutTag(sender));
}

function without(lines: string[], spans: QuoteHead[]): string[] {
  const kept = [...lines];
  for (const { start, end } of spans) kept.fill("", start, end);
  return kept;
}

/** The heads of quotes that have no marks. */
function unmarkedHeads(lines: string[], context: QuoteContext, isReply: boolean): UnmarkedHead[] {
  const subject = context.subject.replace(REPLY_PREFIX, "");
  const heads = [];
  for (const [index, line] of lines.entries()) {
    if (!/[:：]|[-—_]{2}|> wrote/.test(line) || MARKED.test(line) || index < (heads.at(-1)?.end ?? 0)) continue;
    const block = headerBlockAt(lines, index, isReply ? subject : "");
    const head = block ?? attributionBefore(lines, index + 1);
    if (!head || (!block && !isWholeAttribution(textOf(lines, head)))) continue;
    const isSure = isReply || (block ? block.byClient : isFromShop(lines, head, context));
    heads.push({ ...head, byClient: block?.byClient ?? true, isSure });
  }
  return heads.filter(({ start, isSure }) => isSure && !isForwarded(lines, start, subject === context.subject));
}

/** A forwarded or pasted mail is headed as a quote is. Its sender, its subject or a title above tells them apart. */
function isAnswered(lines: string[], head: UnmarkedHead, context: QuoteContext): boolean {
  const isShops = isFromShop(lines, head, context);
  if (!isShops && lines.slice(0, head.start).some((line) => FORWARDED.test(line))) return false;
  // In a language that is not listed, the reply's prefix is a short word.
  const topic = context.subject.replace(/^(?:\p{L}{1,5} ?[:：]\s*)+/u, "");
  const isRepeated = topic !== "" && lines.slice(head.start, head.end).some((line) => line.trimEnd().endsWith(topic));
  return isRepeated || (REPLY_PREFIX.test(context.subject) && (isShops || head.byClient));
}

/** The marked quotes that are not the sender's doing. In a forwarded mail, only one with an attribution is. */
function markedQuotes(lines: string[], subject: string): MarkedQuote[] {
  const isRetitled = !REPLY_PREFIX.test(subject);
  const runs = markedRuns(lines);
  const quotes: MarkedQuote[] = [];
  let isInForward = false;
  for (const [index, { start, end }] of runs.entries()) {
    const between = lines.slice(runs[index - 1]?.end ?? 0, start);
    const isForward = isForwarded(lines, start, isRetitled);
    isInForward ||= isForward || between.some((line) => FORWARDED.test(line));
    const head = isForward ? null : attributionOf(lines, { start, end });
    if (head || (!isInForward && (end - start > 1 || !NO_MARK.test(lines[start] ?? ""))))
      quotes.push({ start, end, head });
    if (head) isInForward = false;
  }
  return quotes;
}

/** The lines of the mail that is answered, without the older mails that it quotes itself. */
function nearestQuote(lines: string[], quotes: MarkedQuote[]): string[] {
  return quotes
    .flatMap(({ start, end, head }) => lines.slice(Math.max(start, head?.end ?? 0), end))
    .filter((line) => !/^\s*>\s*>/.test(line))
    .map((line) => line.replace(MARKED, ""));
}

/**
 * The sender's new words. In doubt a line stays: a forwarded mail, whatever stands between and below marked quotes, and
 * whatever the sender has quoted or pasted above their client's own quote.
 */
export function cutQuotes(all: string[], context: QuoteContext): Pick<InboundMail, "text" | "quoted"> {
  if (FORWARD_PREFIX.test(context.subject)) return { text: tidy(all), quoted: null };
  const isReply = context.answers || REPLY_PREFIX.test(context.subject);
  const quotes = markedQuotes(all, context.subject);
  const shops = quotes.find(({ head }) => head && isFromShop(all, head, context));
  const first = shops ?? quotes.find(({ head }) => head && hasTimeOrAddress(textOf(all, head)));
  const withHeads = (some: MarkedQuote[]): QuoteHead[] =>
    some.map(({ start, end, head }) => ({ start: head?.start ?? start, end }));
  const attributed = first ? quotes.slice(quotes.indexOf(first)) : [];
  const lines = without(all, withHeads(attributed));

  const heads = unmarkedHeads(lines, context, isReply);
  const head = heads.find((each) => isFromShop(lines, each, context)) ?? (shops ? undefined : heads[0]);
  if (head) {
    const [outside, quote] = [tidy(lines.slice(0, head.start)), tidy(lines.slice(head.end))];
    // With nothing above the quote, the answer is somewhere in or below it.
    const text = isAnswered(lines, head, context) ? outside || quote : tidy(all);
    return { text, quoted: { outside, quote } };
  }
  const cut = !first && isReply ? quotes : attributed;
  const text = tidy(without(all, withHeads(cut)));
  return { text, quoted: cut.length > 0 ? { outside: text, quote: tidy(nearestQuote(all, cut)) } : null };
}
