import { html } from "hono/html";
import type { Mail } from "../ports/mailer.ts";
import { languageOf } from "../texts/say.ts";

type Paragraph = string | { url: string; label: string };

/** A mail of plain paragraphs and links. Whatever a paragraph holds stays text. */
export function letter(locale: string, subject: string, paragraphs: Paragraph[]): Omit<Mail, "key" | "to"> {
  const body = paragraphs.map((part) =>
    typeof part === "string"
      ? html`<p style="white-space:pre-line">${part}</p>`
      : html`<p><a href="${part.url}">${part.label}</a></p>`,
  );
  const { lang, dir } = languageOf(locale);
  const page = html`<div lang="${lang}" dir="${dir}" style="font:16px/1.5 system-ui,sans-serif;max-width:32em">${body}</div>`;
  return {
    subject: subject.replace(/\s+/g, " "),
    text: `${paragraphs.map((part) => (typeof part === "string" ? part : part.url)).join("\n\n")}\n`,
    html: String(page),
  };
}
