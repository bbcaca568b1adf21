import { readdirSync } from "node:fs";
import { join } from "node:path";
import { onWorkerd } from "./runtimes.ts";

/** The SQLite file that holds the Shop's tables. On Node it holds the chats' too. */
export function shopFile(dataDir: string) {
  if (!onWorkerd) return join(dataDir, "handrail.sqlite");
  const folder = join(dataDir, "objects/ShopObject");
  const file = readdirSync(folder).find((name) => /^[0-9a-f]{64}\.sqlite$/.test(name));
  return join(folder, file);
}
