import { DomUtils, parseDocument } from "htmlparser2";
import type { Found } from "./found.ts";

type Node = ReturnType<typeof parseDocument>["children"][number];

const SKIPPED = /^(title|script|style|noscript|template|svg|iframe|nav|footer|select|textarea)$/;
const BLOCK = /^(p|div|section|article|header|aside|blockquote|pre|ul|ol|dl|dt|dd|table|details|hr|figure)$/;
const MAX_DEPTH = 200;

/** A page's main content as Markdown. Its title is the first `h1`, and its address the canonical link. */
export function readHtml(html: string): Found {
  const page = parseDocument(html);
  const first = (name: string, within: Node = page): Node | undefined =>
    DomUtils.getElementsByTagName(name, within, true, 1)[0];
  const articles = DomUtils.getElementsByTagName("article", page);
  const content = first("main") ?? (articles.length === 1 ? articles[0] : undefined) ?? page;
  const heading = first("h1", content) ?? first("title");
  const canonical = DomUtils.findOne((element) => element.attribs.rel === "canonical", page.children)?.attribs.href;
  const url = canonical && URL.canParse(canonical) ? canonical : undefined;
  if (heading) DomUtils.removeElement(heading);
  return { line: 1, title: heading && DomUtils.textContent(heading), url, body: tidy(toMarkdown(content, url)) };
}

/** For a table's cell, which help desks fill with HTML. */
export function htmlToMarkdown(html: string): string {
  return tidy(toMarkdown(parseDocument(html), undefined));
}

function tidy(text: string): string {
  const lines = text.split("\n").map((line) => line.replace(/ +/g, " ").trim());
  return lines.join("\n").replace(/\n{3,}/g, "\n\n");
}

function toMarkdown(node: Node, base: string | undefined, depth = 0): string {
  if (DomUtils.isText(node)) return node.data.replace(/\s+/g, " ");
  if (!DomUtils.hasChildren(node)) return "";
  if (depth > MAX_DEPTH) return DomUtils.textContent(node);
  const name = DomUtils.isTag(node) ? node.name : "";
  if (SKIPPED.test(name)) return "";
  const inner = node.children.map((child) => toMarkdown(child, base, depth + 1)).join("");
  const line = (): string => inner.replace(/\s+/g, " ").trim();
  if (name === "br") return "\n";
  if (!inner.trim() && name !== "td") return inner;
  if (/^h[1-6]$/.test(name)) return `\n\n${"#".repeat(Number(name[1]))} ${line()}\n\n`;
  if (name === "summary") return `\n\n### ${line()}\n\n`;
  if (name === "li")
    return `\n${node.parent && DomUtils.isTag(node.parent) && node.parent.name === "ol" ? "1." : "-"} ${inner.trim()}`;
  if (name === "tr") return `\n${line().replace(/ ?\|$/, "")}`;
  if (name === "td" || name === "th") return `${line()} | `;
  const href = name === "a" && DomUtils.isTag(node) ? node.attribs.href : undefined;
  const target = href && URL.canParse(href, base) ? new URL(href, base).href : "";
  if (/^(https?|mailto):/.test(target)) return inner.replace(inner.trim(), () => `[${line()}](${target})`);
  return BLOCK.test(name) ? `\n\n${inner}\n\n` : inner;
}
