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
  return hasHead ? { start: run.start, end: run.start } : null;
}

/** What stands between and below marked quotes is the customer's, and so is what they quote above the client's own. */
function withoutMarked(lines: string[], isReply: boolean): string[] {
  const runs = markedRuns(lines).map((run) => ({ ...run, head: attributionOf(lines, run) }));
  const firstAttributed = runs.findIndex(({ head }) => head);
  const isOwnLine = ({ start, end }: QuoteHead): boolean => end - start === 1 && NO_MARK.test(lines[start] ?? "");
  const quotes = firstAttributed >= 0 ? runs.slice(firstAttributed) : isReply ? runs : [];
  const kept = [...lines];
  for (const run of quotes) if (run.head || !isOwnLine(run)) kept.fill("", run.head?.start ?? run.start, run.end);
  return kept;
}

/** Where a quote with no marks begins. Another sender's mail, pasted above the shop's, is the customer's to show. */
function unmarkedHead(lines: string[], context: QuoteContext, isReply: boolean): QuoteHead | null {
  const subject = isReply ? context.subject.replace(REPLY_PREFIX, "") : "";
  let first: QuoteHead | null = null;
  for (const [index, line] of lines.entries()) {
    if (!/[:：]|[-—_]{2}/.test(line)) continue;
    const block = headerBlockAt(lines, index, subject);
    const head = block ?? attributionBefore(lines, index + 1);
    if (!head) continue;
    const text = lines.slice(head.start, head.end).join(" ");
    if (!block && !isWholeAttribution(text)) continue;
    const sender = /[^\s<>[\]:"']+@[\w.-]+/.exec(text)?.[0].toLowerCase() ?? "";
    if (context.shop.includes(withoutTag(sender))) return head;
    if (isReply || block?.byClient) first ??= head;
  }
  return first;
}

/** The sender's new words. In doubt a line stays, and a forwarded mail stays whole. */
export function cutQuotes(text: string, context: QuoteContext): string {
  const all = text.split("\n");
  if (FORWARD_PREFIX.test(context.subject)) return tidy(all);
  const isReply = context.answers || REPLY_PREFIX.test(context.subject);
  const forwarded = all.findIndex((line) => FORWARDED.test(line));
  const above = forwarded < 0 ? all : all.slice(0, forwarded);
  const lines = withoutMarked(above, isReply);
  const head = unmarkedHead(lines, context, isReply);
  const isInQuote = lines.some((line, index) => line !== above[index]) && MARKED.test(all[forwarded] ?? "");
  if (!head) return tidy(isInQuote ? withoutMarked(all, isReply) : [...lines, ...all.slice(above.length)]);
  // With nothing above the quote, the answer is somewhere in or below it.
  return tidy(lines.slice(0, head.start)) || tidy(withoutMarked(all, isReply).slice(head.end));
}
