import { z } from "zod";
import type { Citation } from "../../../schema/domain/events.ts";
import type { ChatContext } from "../chat-context.ts";
import { currentTurn } from "../turn/turn.ts";
import { sourcesNamedIn } from "./source-tags.ts";
import { sentencesOf, termsOf } from "./text-form.ts";

const RECENT_TRACES = 60;
/** Shorter words are mostly grammar, and the rest of a longer one mostly its ending. */
const STEM = { shortest: 4, longest: 5 };

const citation = z.object({ id: z.string(), title: z.string(), url: z.string().nullable() });
const searchSchema = z.object({ articles: z.array(citation.extend({ excerpt: z.string() })) });
const readingSchema = citation.extend({ text: z.array(z.string()) });

interface Shown {
  citation: Citation;
  text: string;
  wasOpened: boolean;
}

/** What the article tools have lately given the model, the latest call first. */
function articlesShown({ store }: ChatContext): Shown[] {
  return store
    .traces(RECENT_TRACES)
    .reverse()
    .flatMap((trace): Shown[] => {
      if (trace.type !== "tool") return [];
      const found = trace.tool === "search_knowledge" ? searchSchema.safeParse(trace.output).data : undefined;
      const read = trace.tool === "read_article" ? readingSchema.safeParse(trace.output).data : undefined;
      if (read) return [{ citation: citation.parse(read), text: read.text.join("\n"), wasOpened: true }];
      return (found?.articles ?? []).map(({ excerpt, ...rest }) => ({
        citation: rest,
        text: excerpt,
        wasOpened: false,
      }));
    });
}

/** The articles that a specialist's reply used: those that its tags name, or else those that its words come from. */
export function citationsFor(chat: ChatContext, reply: string): Citation[] {
  const named = sourcesNamedIn(reply);
  const found = currentTurn(chat).citations.map(({ id }) => id);
  if (!named && found.length === 0) return [];
  const shown = articlesShown(chat);
  const used = named
    ? named.flatMap((id) => shown.find(({ citation }) => citation.id === id) ?? [])
    : drawnOn(
        reply,
        shown.filter(({ citation }) => found.includes(citation.id)),
      );
  return [...new Map(used.map(({ citation }) => [citation.id, citation])).values()];
}

function isNumber(term: string): boolean {
  return /^\d/.test(term);
}

/** A number is the same in each locale's spelling, with or without its zero cents. */
function stemsOf(text: string): string[] {
  const stems = termsOf(text, STEM.shortest).map((term) =>
    isNumber(term) ? term.replace(/[.,]00$|[.,]/g, "") : term.slice(0, STEM.longest),
  );
  return [...new Set(stems)];
}

/**
 * For each sentence, the one article that has most of it: all of its numbers, or half of its words. A reply in
 * another language may match none, and then the articles that the model chose to open are the best guess.
 */
function drawnOn(reply: string, articles: Shown[]): Shown[] {
  const stemmed = articles.map((article) => ({
    article,
    stems: new Set(stemsOf(`${article.citation.title}\n${article.text}`)),
  }));
  const used: Shown[] = [];
  for (const sentence of sentencesOf(reply)) {
    const terms = stemsOf(sentence);
    const numbers = terms.filter(isNumber);
    const fitting = stemmed.flatMap(({ article, stems }) => {
      const shared = terms.filter((term) => stems.has(term));
      const hasNumbers = numbers.length > 0 && numbers.every((number) => stems.has(number));
      const hasWords = shared.length > 0 && 2 * shared.length >= terms.length + (shared.length === 1 ? 1 : 0);
      const score = shared.length + 2 * shared.filter(isNumber).length + (used.includes(article) ? 0.5 : 0);
      return hasNumbers || hasWords ? [{ article, score }] : [];
    });
    const [best] = fitting.sort((a, b) => b.score - a.score);
    if (best) used.push(best.article);
  }
  return used.length > 0 ? used : articles.filter(({ wasOpened }) => wasOpened);
}
