import type { ComponentChild, ComponentChildren, JSX } from "preact";
import { type Block, INLINE, splitBlocks, TABLE_RULE } from "../../server/texts/markdown.ts";
import { keepLeftToRight } from "./left-to-right.tsx";

/** A link that never replaces the page. Anything but an http(s) or mailto address is shown as plain text. */
export function SafeLink({ href, children }: { href: string | null; children: ComponentChildren }): JSX.Element {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function inline(text: string, block: string, insideLink = false): ComponentChild[] {
  const nodes: ComponentChild[] = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const { escaped, code, image, label, href = null, url, strong, starred, underscored } = match.groups ?? {};
    const emphasis = starred ?? underscored;
    nodes.push(keepLeftToRight(text.slice(done, match.index), block));
    done = match.index + match[0].length;
    if (code) nodes.push(<code>{code}</code>);
    else if (strong) nodes.push(<strong>{inline(strong, block, insideLink)}</strong>);
    else if (emphasis) nodes.push(<em>{inline(emphasis, block, insideLink)}</em>);
    else if (label && !image) nodes.push(<SafeLink href={href}>{inline(label, block, true)}</SafeLink>);
    else if (url && !insideLink) nodes.push(<SafeLink href={url}>{url}</SafeLink>);
    else nodes.push(escaped ?? label ?? url);
  }
  return [...nodes, keepLeftToRight(text.slice(done), block)];
}

/** A wide one scrolls sideways, for which a keyboard must be able to reach it. */
function renderTable(lines: string[], block: string): JSX.Element {
  const rows = lines.map((line, index) => {
    const Cell = TABLE_RULE.test(lines[index + 1] ?? "") && index === 0 ? "th" : "td";
    const cells = line.split(/(?<!\\)\|/).map((cell, at) => <Cell key={at}>{inline(cell.trim(), block)}</Cell>);
    return !(index === 1 && TABLE_RULE.test(line)) && <tr key={index}>{cells}</tr>;
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="table" dir="auto" tabIndex={0}>
      <table>
        <tbody>{rows}</tbody>
      </table>
    </div>
  );
}

function renderBlock({ kind, lines, start }: Block): JSX.Element {
  const block = lines.join("\n");
  if (kind === "pre") return <pre dir="ltr">{block}</pre>;
  if (kind === "table") return renderTable(lines, block);
  if (kind === "p" || kind === "heading") {
    const content = lines.map((line, index) => [index > 0 && <br key="break" />, inline(line, block)]);
    return <p dir="auto">{kind === "heading" ? <strong>{content}</strong> : content}</p>;
  }
  const items = lines.map((line, index) => <li key={index}>{inline(line, block)}</li>);
  return kind === "ul" ? (
    <ul dir="auto">{items}</ul>
  ) : (
    <ol dir="auto" start={start}>
      {items}
    </ol>
  );
}

/** Text that is still being written, without the half-made link or the unclosed bold that would flicker as marks. */
export function withoutLooseEnds(text: string): string {
  const whole = text.replace(/!?\[([^[\]\n]*)(\](\([^)\s]*)?)?$/, "$1").replace(/(?<![\s*])[\s*]+$/, "");
  return whole.split("**").length % 2 ? whole : `${whole}**`;
}

/** Renders `<div class="markdown">` holding p, ul, ol, pre and tables. An image becomes its alternative text. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return <div class="markdown">{splitBlocks(text).map(renderBlock)}</div>;
}
