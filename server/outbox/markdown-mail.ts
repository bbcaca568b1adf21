import { html } from "hono/html";
import { type Block, INLINE, splitBlocks, TABLE_RULE } from "../texts/markdown.ts";

export type Markup = ReturnType<typeof html>;

/** One piece of a mail, for each of its two parts. */
export interface Piece {
  text: string;
  html: Markup;
}

function plainPiece(text: string): Piece {
  return { text, html: html`${text}` };
}

function joined(pieces: Piece[], between = plainPiece("")): Piece {
  return {
    text: pieces.map(({ text }) => text).join(between.text),
    html: html`${pieces.flatMap((piece, index) => (index > 0 ? [between.html, piece.html] : [piece.html]))}`,
  };
}

function addressPiece(url: string): Piece {
  return { text: url, html: html`<a href="${url}" dir="ltr">${url}</a>` };
}

/** A link always shows where it leads. A forger can steer the model, and must not get a Confirm link of their own. */
function linkPiece(label: string, href: string): Piece {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return inline(label);
  if (label === href) return addressPiece(href);
  return joined([inline(label), plainPiece(" ("), addressPiece(href), plainPiece(")")]);
}

function inline(line: string): Piece {
  const pieces: Piece[] = [];
  let done = 0;
  for (const match of line.matchAll(INLINE)) {
    const { escaped, code, image, label, href = "", url, strong, starred, underscored } = match.groups ?? {};
    pieces.push(plainPiece(line.slice(done, match.index)));
    done = match.index + match[0].length;
    const marked = strong ?? starred ?? underscored;
    if (marked) {
      const inner = inline(marked);
      pieces.push({ ...inner, html: strong ? html`<strong>${inner.html}</strong>` : html`<em>${inner.html}</em>` });
    } else if (code) pieces.push({ text: code, html: html`<code>${code}</code>` });
    else if (label && !image) pieces.push(linkPiece(label, href));
    else pieces.push(url ? addressPiece(url) : plainPiece(escaped ?? label ?? ""));
  }
  return joined([...pieces, plainPiece(line.slice(done))]);
}

function table(lines: string[]): Piece {
  const rows = lines
    .filter((line, index) => index !== 1 || !TABLE_RULE.test(line))
    .map((line) => line.split(/(?<!\\)\|/).map((cell) => inline(cell.trim())));
  const cell = (piece: Piece): Markup => html`<td style="padding:4px 8px;border:1px solid #d5d8d6">${piece.html}</td>`;
  return {
    text: rows.map((row) => row.map(({ text }) => text).join(" | ")).join("\n"),
    html: html`<table dir="auto" style="border-collapse:collapse;margin:16px 0">${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</table>`,
  };
}

function block({ kind, lines, start = 1 }: Block): Piece {
  if (kind === "table") return table(lines);
  if (kind === "pre") {
    const text = lines.join("\n");
    return { text, html: html`<pre dir="ltr" style="white-space:pre-wrap">${text}</pre>` };
  }
  const pieces = lines.map(inline);
  if (kind === "ul" || kind === "ol") {
    const items = pieces.map((piece) => html`<li>${piece.html}</li>`);
    return {
      text: pieces.map(({ text }, index) => `${kind === "ul" ? "-" : `${start + index}.`} ${text}`).join("\n"),
      html: kind === "ul" ? html`<ul dir="auto">${items}</ul>` : html`<ol dir="auto" start="${start}">${items}</ol>`,
    };
  }
  const whole = joined(pieces, { text: "\n", html: html`<br>` });
  return {
    ...whole,
    html: html`<p dir="auto">${kind === "heading" ? html`<strong>${whole.html}</strong>` : whole.html}</p>`,
  };
}

/** No mark is left in the text, and nothing in the HTML loads or runs: an image becomes its alternative text. */
export function markdownPiece(markdown: string): Piece {
  return joined(splitBlocks(markdown).map(block), { text: "\n\n", html: html`` });
}
