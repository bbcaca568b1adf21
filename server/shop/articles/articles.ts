import { sql } from "drizzle-orm";
import type { Citation } from "../../../schema/events.ts";
import { articles } from "../../../schema/tables/shop/articles.ts";
import type { ArticleMatch } from "../../ports/shop-api.ts";
import type { ShopContext } from "../context.ts";
import { excerpt } from "./excerpt.ts";
import { sampleArticles } from "./sample-articles.ts";
import { indexTerms, queryTerms } from "./terms.ts";

export interface Article extends Citation {
  body: string;
}

const MAX_MATCHES = 3;
const MAX_TERMS = 64;
/** Matches are shown to the customer as sources, so one far below the best is left out. */
const MIN_SHARE_OF_BEST = 0.4;

/** The shop's help articles and their search. A new demo store starts with the samples. */
export class Articles {
  readonly #context: ShopContext;

  constructor(context: ShopContext) {
    this.#context = context;
    const { db, transaction } = context.platform;
    if (!context.config.demo || db.select({ id: articles.id }).from(articles).limit(1).get()) return;
    transaction(() => {
      for (const article of sampleArticles()) this.save(article);
    });
  }

  /** Replaces the article with the same id. */
  save(article: Article): void {
    const { db, now, transaction } = this.#context.platform;
    const row = { ...article, updatedAt: now() };
    transaction(() => {
      const { number } = db
        .insert(articles)
        .values(row)
        .onConflictDoUpdate({ target: articles.id, set: row })
        .returning({ number: articles.number })
        .get();
      const [title, body] = [article.title, article.body].map((text) => indexTerms(text).join(" "));
      db.run(sql`delete from article_search where rowid = cast(${number} as integer)`);
      db.run(
        sql`insert into article_search (rowid, title, body) values (cast(${number} as integer), ${title}, ${body})`,
      );
    });
  }

  /** Best first. The query is only ever words: none of it is read as FTS5 syntax. */
  search(query: string): ArticleMatch[] {
    const terms = queryTerms(query).slice(0, MAX_TERMS);
    if (terms.length === 0) return [];
    const found = this.#context.platform.db.all<Article & { score: number; marked: string }>(sql`
      select articles.id, articles.title, articles.url, articles.body,
        -article_search.rank as score, highlight(article_search, 1, '[', ']') as marked
      from article_search join articles on articles.number = article_search.rowid
      where article_search match ${terms.map((term) => `"${term}"`).join(" OR ")}
        and article_search.rank match 'bm25(5.0, 1.0)'
      order by article_search.rank limit ${MAX_MATCHES}`);
    const floor = (found[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
    return found
      .filter(({ score }) => score >= floor)
      .map(({ id, title, url, body, marked }) => {
        // FTS5 marks the forms that it matched by their stems: "returned" for "returns".
        const matched = new Set(marked.match(/(?<=\[)[^\]]+/g)?.flatMap((words) => words.split(" ")));
        return { id, title, url, excerpt: excerpt(body, matched) };
      });
  }
}
