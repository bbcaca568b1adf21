/** As it was sent, or inside a link of a mail scanner's. Some clients break a long one over lines. */
const SECRET =
  /((?:\/|%2F)(?:chat|confirm|verify)(?:\?|%3F)locale(?:=|%3D)[a-z]{2}(?:#|%23))[\w%]+(?:\r?\n[> ]{0,8}[\w%]{20,}(?=\r?$))*/gim;

/** A reply quotes the links that were the customer's alone to open. */
export function withoutLinkSecrets(text: string): string {
  return text.replace(SECRET, "$1...");
}
