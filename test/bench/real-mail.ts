// Usage: npm run bench -- real-mail FILE…, each a raw mail. It prints how each is read, for a reader to judge.
import { readFileSync } from "node:fs";
import { readMail } from "../../server/channels/mail/read/read-mail.ts";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("Usage: npm run bench -- real-mail FILE…");
  process.exit(2);
}

const counts: Record<string, number> = {};
for (const file of files) {
  const { automatic, fault, isFromForm, text, original } = await readMail(readFileSync(file), { own: [], lists: [] });
  const kind = automatic?.kind ?? fault ?? (isFromForm ? "form" : "person");
  const kept = new Set(text.split("\n").map((line) => line.trim()));
  const unmarkedCut = original.split("\n").filter((line) => /^\s*[^\s>]/.test(line) && !kept.has(line.trim()));
  counts[kind] = (counts[kind] ?? 0) + 1;
  console.log(JSON.stringify({ file, kind, text, unmarkedCut }));
}
console.log(counts);
