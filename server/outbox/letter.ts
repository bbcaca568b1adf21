import { html } from "hono/html";
import type { Sheet, SheetLine } from "../../schema/api/mailed-links.ts";
import type { WordedStep } from "../../schema/domain/returns/steps.ts";
import type { Mail } from "../ports/mailer.ts";
import { languageOf } from "../texts/say.ts";
import { type Markup, markdownPiece, type Piece } from "./markdown-mail.ts";

interface Link {
  url: string;
  label: string;
  /** What the reader is asked to do, which stands out. */
  isAction?: boolean;
}

export type Paragraph =
  string | Link | { steps: WordedStep[] } | { markdown: string } | { sheet: Sheet } | { footer: (string | Link)[] };

const MUTED = "color:#59615e";
const ACTION =
  "display:inline-block;padding:10px 20px;border-radius:8px;background:#1f4d45;color:#fff;font-weight:600;text-decoration:none";

function linkPiece({ url, label, isAction }: Link): Piece {
  const anchor = isAction ? html`<a href="${url}" style="${ACTION}">${label}</a>` : html`<a href="${url}">${label}</a>`;
  return { text: `${label}:\n${url}`, html: html`<p>${anchor}</p>` };
}

function stepMarkup({ text, lines, link }: WordedStep): Markup {
  const below =
    lines && html`<p style="margin:4px 0;font-weight:600">${lines.map((line) => html`<bdi>${line}</bdi><br>`)}</p>`;
  return html`<li style="margin-bottom:12px"><bdi style="white-space:pre-line">${text}</bdi>${below}${link && linkPiece(link).html}</li>`;
}

function stepsPiece(steps: WordedStep[]): Piece {
  const texts = steps.map(({ text, lines = [], link }, index) =>
    [`${index + 1}. ${text}`, ...lines, ...(link ? [link.url] : [])].join("\n"),
  );
  return { text: texts.join("\n\n"), html: html`<ol style="padding-inline-start:1.5em">${steps.map(stepMarkup)}</ol>` };
}

/** A table, as many mail programs lay out nothing else. */
function sheetPiece({ title, subtitle, lines, total, notes }: Sheet, end: "left" | "right"): Piece {
  const plain = ({ text, note, amount }: SheetLine): string =>
    `${text}${note ? ` (${note})` : ""}${amount && `: ${amount}`}`;
  const row = ({ text, note, amount }: SheetLine, style: string): Markup =>
    html`<tr><td style="${style}"><bdi>${text}</bdi>${note && html`<br><span style="${MUTED}">${note}</span>`}</td><td align="${end}" valign="top" style="white-space:nowrap;${style}"><bdi>${amount}</bdi></td></tr>`;
  const rows = [
    ...lines.map((line) => row(line, "padding:3px 0")),
    total && row(total, "padding:6px 0;border-top:1px solid #d5d8d6;font-weight:600"),
  ];
  return {
    text: [title, subtitle, ...[...lines, ...(total ? [total] : [])].map(plain), ...notes].filter(Boolean).join("\n"),
    html: html`<div style="margin:16px 0;padding:12px 16px;border:1px solid #d5d8d6;border-radius:10px"><strong>${title}</strong>${subtitle && html`<div style="${MUTED}">${subtitle}</div>`}<table role="presentation" width="100%" style="margin:6px 0;border-collapse:collapse;font:inherit">${rows}</table>${notes.map((note) => html`<div style="${MUTED}"><bdi>${note}</bdi></div>`)}</div>`,
  };
}

function pieceOf(part: Paragraph, end: "left" | "right"): Piece {
  if (typeof part === "string") return { text: part, html: html`<p style="white-space:pre-line">${part}</p>` };
  if ("url" in part) return linkPiece(part);
  if ("steps" in part) return stepsPiece(part.steps);
  if ("markdown" in part) return markdownPiece(part.markdown);
  if ("sheet" in part) return sheetPiece(part.sheet, end);
  const pieces = part.footer.map((each) => pieceOf(each, end));
  return {
    text: pieces.map(({ text }) => text).join("\n\n"),
    html: html`<div style="margin-top:24px;border-top:1px solid #d5d8d6;font-size:14px;${MUTED}">${pieces.map((piece) => piece.html)}</div>`,
  };
}

/** A mail of paragraphs, links, cards and numbered steps. Whatever they hold stays text. */
export function letter(
  locale: string,
  subject: string,
  paragraphs: Paragraph[],
): Pick<Mail, "subject" | "text" | "html"> {
  const { lang, dir } = languageOf(locale);
  const pieces = paragraphs.map((part) => pieceOf(part, dir === "rtl" ? "left" : "right"));
  const page = html`<div lang="${lang}" dir="${dir}" style="font:16px/1.5 system-ui,sans-serif;max-width:32em;overflow-wrap:anywhere">${pieces.map((piece) => piece.html)}</div>`;
  return {
    subject: subject.replace(/\s+/g, " "),
    text: `${pieces.map(({ text }) => text).join("\n\n")}\n`,
    html: String(page),
  };
}
