import { MAX_EXCERPT_LENGTH } from "./excerpt.ts";

export const MAX_SECTIONS = 1000;

export interface Section {
  heading: string;
  /** With its heading's line. */
  text: string;
}

/** A short article is one section. A long one is cut at its headings, and a heading with no text joins the next. */
export function sections(body: string): Section[] {
  const parts: string[] = [];
  for (const part of body.length <= MAX_EXCERPT_LENGTH ? [body] : body.split(/^(?=#{1,6} )/m)) {
    const joins = parts.length === MAX_SECTIONS || /^#+ .*$/.test(parts.at(-1)?.trim() ?? "");
    parts.push(joins ? parts.pop() + part : part);
  }
  return parts.map((text) => ({ heading: text.match(/^#{1,6} .*/gm)?.join(" ") ?? "", text: text.trim() }));
}
