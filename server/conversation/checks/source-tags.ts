// A reply names each article that it used in a tag, which the customer never sees. A last reply has no other field.

/** Read loosely, as a tag that code missed would be shown. */
const TAG = /[ \t]*<\/?source\b([^<>]*)(?:>|$)/gi;
const UNFINISHED_TAG = /[ \t]*<\/?(?:s|so|sou|sour|sourc|source\b[^<>]*)?$/i;

export function withoutSourceTags(text: string): string {
  return text.replace(TAG, "").trim();
}

/** Null when the reply has no tag. */
export function sourcesNamedIn(text: string): string[] | null {
  const tags = [...text.matchAll(TAG)];
  return tags.length === 0
    ? null
    : tags.flatMap(([, inner = ""]) => /id=(["']?)(.+?)\1\s*\/?$/i.exec(inner)?.[2] ?? []);
}

/** Takes the tags out of a stream. */
export class SourceTagFilter {
  #held = "";

  push(delta: string): string {
    const text = this.#held + delta;
    const until = UNFINISHED_TAG.exec(text)?.index ?? text.length;
    this.#held = text.slice(until);
    return text.slice(0, until).replace(TAG, "");
  }
}
