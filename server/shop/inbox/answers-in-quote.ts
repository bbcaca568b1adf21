// Customers type their answers into a quote, where they get its marks or, in Outlook, none. Only the sender of the quoted
// mail can tell them apart.

const LINK = /<?(?:https?:\/\/|mailto:)[^\s>]+>?/g;
const LONGEST_PRINT = 20_000;
/** A list's number may be missing from the quote. */
const SLACK = 3;
/** A line this long is no answer that happens to repeat the mail. */
const TELLING_LENGTH = 20;

/** What survives any client's quoting of a text. Its links are left out, as they open pages. */
export function printOf(text: string): string {
  return text
    .replace(LINK, "")
    .replace(/[^\p{L}\p{N}]+/gu, "")
    .slice(0, LONGEST_PRINT)
    .toWellFormed();
}

function sharedLength(line: string, print: string, from: number): number {
  let length = 0;
  while (length < line.length && line[length] === print[from + length]) length++;
  return length;
}

/** The lines of `quote` that the mail with this print did not hold. Null when it is a quote of some other mail. */
export function answersInQuote(quote: string, print: string): string | null {
  const own: string[] = [];
  let [position, quoted] = [0, 0];
  for (const line of quote.split("\n")) {
    const letters = printOf(line);
    if (letters === "") {
      if (/\p{Extended_Pictographic}/u.test(line)) own.push(line.trim());
      continue;
    }
    const reach = letters.length < TELLING_LENGTH ? position + SLACK + letters.length : undefined;
    const skipped = print.slice(position, reach).indexOf(letters);
    // An answer that was typed at the end of a line keeps that line, which says what it answers.
    const length = skipped < 0 ? sharedLength(letters, print, position) : letters.length;
    if (skipped < 0) own.push(line.trim());
    if (skipped < 0 && length <= SLACK) continue;
    position += Math.max(0, skipped) + length;
    quoted += length;
  }
  return quoted > print.length / 2 ? own.join("\n") : null;
}
