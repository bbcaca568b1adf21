import type { Showing } from "../../../../schema/domain/mail/inbound-mail.ts";
import type { Pace } from "../../../shop/articles/files/pace.ts";
import { attributeOf, BLOCK, type Element, parseHtml, textOf } from "../../../shop/articles/html/tree.ts";

const NO_TEXT = /^(?:title|script|style|template|svg|iframe|object|xml)$/;
const HIDDEN = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
/** Yahoo and Proton hold a quote in an element that is no blockquote. */
const QUOTE_CLASS = /yahoo_quoted|protonmail_quote/;
/** What Gmail's button for indenting makes. */
const INDENT = /border\s*:\s*(?:medium\s+)?none/i;

/** Most clients name the element that holds a signature. */
const SIGNATURE = /signature/i;
/** Outlook puts a quote in no element. It follows a head with this id, or in Word's HTML with this rule above it. */
const OUTLOOK_HEAD = /divRplyFwdMsg|border-top:\s*solid #(?:E1E1E1|B5C4DF)/i;

function widthOf(picture: Element): number | null {
  const styled = /(?:^|;)\s*width\s*:\s*([\d.]+)px/i.exec(attributeOf(picture, "style"))?.[1];
  return Number(styled ?? attributeOf(picture, "width").replace(/px$/, "")) || null;
}

function isQuote(element: Element): boolean {
  if (element.name !== "blockquote") return QUOTE_CLASS.test(attributeOf(element, "class"));
  const style = attributeOf(element, "style");
  return !INDENT.test(style) || /border-left\s*:/i.test(style);
}

/** Writes what a mail shows as its sender's client would have written it in plain text. */
class Writer {
  readonly lines: string[] = [];
  /** Where each picture first stands, by its content id. A place outside a quote counts before one inside. */
  readonly showings = new Map<string, Showing>();
  #line = "";
  /** Only a quote inside a quote is told from the first, so that a line has at most two marks. */
  #marks = "";
  #inSignature = false;
  #pastOutlookHead = false;

  write(parent: Element, keepsSpace: boolean): void {
    for (const child of parent.children) {
      if (typeof child !== "string") this.#element(child, keepsSpace);
      else if (!keepsSpace) this.#line += child.replace(/[ \t\r\n]+/g, " ");
      else {
        for (const [index, line] of child.split("\n").entries()) {
          if (index > 0) this.#break();
          this.#line += line;
        }
      }
    }
  }

  endBlock(): void {
    if (/[^ ]/.test(this.#line)) this.#break();
    this.#line = "";
  }

  #break(): void {
    const line = this.#line.replace(/[ \u00a0]+/g, " ").trim();
    this.lines.push(`${this.#marks} ${line}`.trim());
    this.#line = "";
  }

  #picture(element: Element): void {
    const id = attributeOf(element, "src").slice(4);
    if ((this.showings.get(id)?.place ?? "quote") !== "quote") return;
    const place = this.#marks || this.#pastOutlookHead ? "quote" : this.#inSignature ? "signature" : "words";
    this.showings.set(id, { place, width: widthOf(element) });
  }

  #element(element: Element, keepsSpace: boolean): void {
    const { name } = element;
    const style = attributeOf(element, "style");
    if (NO_TEXT.test(name) || HIDDEN.test(style)) return;
    const marks = this.#marks;
    const quotes = isQuote(element);
    const isBlock = quotes || BLOCK.test(name) || name === "tr";
    if (isBlock) this.endBlock();
    if (quotes) this.#marks = marks ? ">>" : ">";
    const wasInSignature = this.#inSignature;
    const id = attributeOf(element, "id");
    this.#inSignature ||= SIGNATURE.test(`${id} ${attributeOf(element, "class")}`);
    this.#pastOutlookHead ||= !this.#marks && OUTLOOK_HEAD.test(`${id} ${style}`);

    if (name === "br") this.#break();
    if (name === "hr") this.#line = "________________";
    if (name === "li") this.#line = "- ";
    if (name === "td" || name === "th") this.#line += " ";
    if (name === "img") this.#picture(element);
    this.write(element, keepsSpace || name === "pre" || /white-space\s*:\s*pre/i.test(style));
    const target = name === "a" ? attributeOf(element, "href") : "";
    if (/^https?:/i.test(target) && !textOf(element).includes(target.replace(/^https?:\/\/|\/$/g, "")))
      this.#line += ` <${target}>`;

    if (isBlock) this.endBlock();
    // Word makes each line a paragraph, with no space between them.
    if (name === "p" && !/Mso/.test(attributeOf(element, "class")) && !/margin/.test(style)) this.#break();
    this.#marks = marks;
    this.#inSignature = wasInSignature;
  }
}

export interface ShownMail {
  text: string;
  showings: Map<string, Showing>;
}

/** Nothing is fetched. */
export async function readHtml(html: string, pace: Pace): Promise<ShownMail> {
  const writer = new Writer();
  writer.write(await parseHtml(html, pace), false);
  writer.endBlock();
  return { text: writer.lines.join("\n"), showings: writer.showings };
}
