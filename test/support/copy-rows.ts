import { sql } from "drizzle-orm";
import type { Database } from "../../schema/database.ts";

/**
 * Copies the rows that `where` picks, once for each `n` from `first` to `last`. `values` holds SQL, which may use `n`,
 * for the columns that differ.
 */
export function copyRows(
  db: Database,
  table: string,
  [first, last]: [number, number],
  where: string,
  values: Record<string, string>,
): void {
  const names = db.all<{ name: string }>(sql.raw(`pragma table_info(${table})`)).map(({ name }) => name);
  const columns = names.map((name) => values[name] ?? `"${name}"`).join();
  const numbers = `with recursive numbers(n) as (select ${first} union all select n + 1 from numbers where n < ${last})`;
  db.run(sql.raw(`${numbers} insert into ${table} select ${columns} from numbers cross join ${table} where ${where}`));
}
