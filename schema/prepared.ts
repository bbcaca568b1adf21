import type { Database } from "./database.ts";

/**
 * Builds a query once for each database, when it is first used. It is for those that every turn runs, as drizzle
 * takes longer to write a query's SQL than SQLite takes to run it. A JSON column's placeholder must not be given null,
 * which would be stored as the text "null".
 */
export function prepared<Query>(build: (db: Database) => { prepare(): Query }): (db: Database) => Query {
  const queries = new WeakMap<Database, Query>();
  return (db) => {
    const query = queries.get(db) ?? build(db).prepare();
    queries.set(db, query);
    return query;
  };
}
