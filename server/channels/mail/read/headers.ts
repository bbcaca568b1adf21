import { addressParser, type Header, type Mailbox } from "postal-mime";

/** A line of a header holds 998 characters, and no real id comes near this. */
const MESSAGE_ID = /<[!-;=?-~]{1,400}>/g;
const MOST_LISTED = 100;

/** A mail's headers, topmost first and with their repeats. */
export class MailHeaders {
  constructor(private readonly headers: Header[]) {}

  /** An obsolete syntax allows space before the colon, and receivers read that as the same header. */
  all(name: string): string[] {
    return this.headers.filter(({ key }) => key.trim() === name).map(({ value }) => value.trim());
  }

  first(name: string): string | undefined {
    return this.all(name)[0];
  }

  mailboxes(...names: string[]): Mailbox[] {
    return names
      .flatMap((name) => this.all(name))
      .flatMap((value) => addressParser(value))
      .flatMap((entry) => entry.group ?? entry)
      .filter(({ address }) => address !== "")
      .slice(0, MOST_LISTED);
  }

  messageIds(name: string): string[] {
    return messageIdsIn(this.all(name).join(" "));
  }
}

/** Of a long list, the first and the latest, as the standard has clients keep. Some leave out an id's brackets. */
export function messageIdsIn(value: string): string[] {
  const bracketed = value.includes("<") ? value : `<${value.trim()}>`;
  const [first, ...later] = new Set(bracketed.match(MESSAGE_ID));
  return first ? [first, ...later.slice(1 - MOST_LISTED)] : [];
}

/** A header's value without its comments and quoted strings. Null if the two overlap or one is left open. */
export function bareValue(value: string): string | null {
  let [bare, depth, isQuoted] = ["", 0, false];
  for (const [token] of value.matchAll(/\\.|[()"]|[^\\()"]+/gs)) {
    if (token === '"' && depth > 0) return null;
    if (token === '"') isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (token === "(") depth++;
    else if (token === ")" && --depth < 0) return null;
    else if (depth === 0) bare += token === ")" ? " " : token;
  }
  return depth === 0 && !isQuoted ? bare : null;
}

export function withoutTag(address: string): string {
  return address.toLowerCase().replace(/^([^+@]*)\+[^@]*(?=@)/, "$1");
}
