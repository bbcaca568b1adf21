import { html, raw } from "hono/html";
import { addressLines } from "../../../schema/domain/address-lines.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import type { EventOf, Row, WordedEvent } from "../../../schema/domain/events.ts";
import { withRows } from "../../actions/cards.ts";
import { sayRequest } from "../../actions/request-wording.ts";
import { withAccents } from "../../orders/address-spellings.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import { languageOf, say, type TextKey } from "../../texts/say.ts";
import type { CopyContents } from "./copy-contents.ts";
import { exportedPhoto } from "./files.ts";

type Markup = ReturnType<typeof html>;
type Chat = Pick<ConversationApi, "transcript" | "photoForStaff">;

export interface CopySetting {
  shopName: string;
  timezone: string;
  conversation(id: string): Chat;
}

/** It stands in the page itself, as the file is opened far from any server. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const STYLE = `
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; color: #1c2222; background: #fff; overflow-wrap: anywhere; }
h1 { line-height: 1.2; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccd2d2; }
article { margin-block: 1rem; break-inside: avoid; }
article p { margin: 0; }
small { color: #566060; }
img { max-width: min(100%, 20rem); }
.said { white-space: pre-wrap; }
.card { padding-inline-start: 0.75rem; border-inline-start: 3px solid #ccd2d2; }`;

/** Words one customer's copy. Every value goes through `html`, which keeps it text. */
class Wording {
  readonly locale: string;
  readonly #times: Intl.DateTimeFormat;

  constructor(locale: string, timeZone: string) {
    this.locale = locale;
    this.#times = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeStyle: "short", timeZone });
  }

  say(key: TextKey, values?: Record<string, string | number>): string {
    return say(this.locale, key, values);
  }

  time(at: string | number): string {
    return this.#times.format(new Date(at));
  }

  said(who: string, at: string | number | null, text: string): Markup {
    const when = at === null ? "" : ` · ${this.time(at)}`;
    return html`<article><p><small><b><bdi>${who}</bdi></b>${when}</small></p><p class="said" dir="auto">${text}</p></article>`;
  }

  card(at: string | number, title: string, lines: string[] = []): Markup {
    const rest = lines.map((line) => html`<p><bdi>${line}</bdi></p>`);
    return html`<article class="card"><p><small>${this.time(at)}</small></p><p><b>${title}</b></p>${rest}</article>`;
  }

  row({ text, note, amount }: Row): string {
    return [text, note, amount && formatMoney(amount, this.locale)].filter(Boolean).join(" · ");
  }

  speaker({ author, staffName }: EventOf<"message">): string {
    if (author === "staff") return staffName ?? this.say("copy.team");
    return this.say(author === "customer" ? "copy.you" : "copy.assistant");
  }

  /** Forms and the turns' bookkeeping say nothing of the customer, and are left out. */
  event(event: WordedEvent): Markup | null {
    const { at } = event;
    const order = "orderId" in event && event.orderId ? this.say("copy.order", { order: event.orderId }) : "";
    switch (event.type) {
      case "message":
        return this.said(this.speaker(event), at, [event.mail?.subject, event.text].filter(Boolean).join("\n"));
      case "order":
        return this.card(at, this.say("copy.order", { order: event.order.orderId }), units(event.order.lines));
      case "proposal": {
        const { title, items, details, total } = event.rows;
        const rows = [...items, ...(total ? [total] : [])].map((row) => this.row(row));
        const others = (event.rows.choice?.options ?? []).slice(1);
        const also = others.map(({ title: what, amount }) =>
          this.row({ text: this.say("copy.offered", { what }), amount }),
        );
        return this.card(at, this.say("copy.offered", { what: title }), [order, ...rows, ...details, ...also]);
      }
      case "proposal_closed":
        if (event.state !== "confirmed" && event.state !== "declined") return null;
        return this.card(at, this.say(`copy.${event.state}`));
      case "receipt": {
        const { title, amount, total, steps = [] } = event.rows;
        const told = steps.flatMap(({ text, lines = [], link }) => [text, ...lines, ...(link ? [link.url] : [])]);
        return this.card(at, this.row({ text: title, amount }), [order, ...(total ? [this.row(total)] : []), ...told]);
      }
      case "escalated":
      case "ticket_opened":
        return this.card(at, this.say("copy.passedOn"));
      case "rated":
        return this.card(at, this.say("copy.rated", { score: event.score }));
      default:
        return null;
    }
  }
}

function units(lines: { name: string; quantity: number }[]): string[] {
  return lines.map(({ name, quantity }) => `${quantity} × ${name}`);
}

function opening(words: Wording, contents: CopyContents, { shopName, timezone }: CopySetting): Markup {
  const { lang, dir } = languageOf(words.locale);
  const { email, name, requests, tickets, chatIds } = contents;
  const title = words.say("copy.title", { shop: shopName });
  const none = html`<p>${words.say("copy.none")}</p>`;
  const asked = requests.map((request) =>
    words.card(request.createdAt, sayRequest(words.locale, request), [
      ...units(request.lines),
      ...(request.address ? addressLines(request.address) : []),
    ]),
  );
  const cases = tickets.flatMap(({ number, createdAt, isOpen, messages, replies }) => [
    words.card(createdAt, words.say(isOpen ? "copy.caseOpen" : "copy.caseClosed", { number })),
    ...messages.map((text) => words.said(words.say("copy.you"), null, text)),
    ...replies.map(({ staffName, at, text }) => words.said(staffName ?? words.say("copy.team"), at, text ?? "")),
  ]);
  return html`<!doctype html>
<html lang="${lang}" dir="${dir}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body><main>
<h1>${title}</h1>
<p>${words.say("copy.intro", { date: words.time(contents.madeAt), zone: timezone })}</p>
<h2>${words.say("copy.details")}</h2>
${[name, withAccents(email)].map((detail) => detail && html`<p><bdi>${detail}</bdi></p>`)}
<h2>${words.say("copy.requests")}</h2>
${asked.length > 0 ? asked : none}
<h2>${words.say("copy.cases")}</h2>
${cases.length > 0 ? cases : none}
<h2>${words.say("copy.chats")}</h2>
${chatIds.length === 0 && none}`;
}

async function* chatParts(words: Wording, chat: Chat): AsyncGenerator<Markup> {
  const events = (await chat.transcript())?.events ?? [];
  if (!events[0]) return;
  let parts = [html`<h3>${words.say("copy.chat", { date: words.time(events[0].at) })}</h3>`];
  for (const event of events) {
    const part = words.event(withRows(event, words.locale));
    if (part) parts.push(part);
    const photo = event.type === "photo" ? await exportedPhoto(chat, event.photoId) : null;
    if (!photo) continue;
    // Most browsers cannot show a HEIC.
    const [before, after] =
      photo.mediaType === "image/heic"
        ? [html`<a download="photo.heic" href="`, html`">${words.say("copy.photo")}</a>`]
        : [html`<img src="`, html`" alt="${words.say("copy.photo")}">`];
    yield html`${parts}<article>${before}data:${photo.mediaType};base64,`;
    for await (const piece of photo.base64) yield raw(piece);
    yield html`${after}</article>`;
    parts = [];
  }
  yield html`${parts}`;
}

/** One page that needs no other file, in the language of the customer's latest chat. It comes in parts, as photos are large. */
export async function* copyPage(contents: CopyContents, setting: CopySetting): AsyncGenerator<string> {
  const latest = contents.chatIds.at(-1);
  const spoken = latest ? (await setting.conversation(latest).transcript())?.locale : null;
  const words = new Wording(languageOf(spoken ?? contents.locale ?? "en").lang, setting.timezone);
  yield String(await opening(words, contents, setting));
  for (const id of contents.chatIds) {
    for await (const part of chatParts(words, setting.conversation(id))) yield String(await part);
  }
  yield String(
    await html`<h2>${words.say("copy.rest")}</h2><p>${words.say("copy.leftOut")}</p>${contents.hasMail && html`<p>${words.say("copy.mailLeftOut")}</p>`}</main></body></html>`,
  );
}
