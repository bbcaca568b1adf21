import { html } from "hono/html";
import { languageOf } from "../texts/say.ts";
import type { HttpContext } from "./route.ts";

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; img-src 'self' https: data: blob:; base-uri 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
};

interface LinkPage {
  title: string;
  shop: string;
  /** The name of its script and of its styles. */
  bundle: "link-back" | "mailed-link";
  body: ReturnType<typeof html>;
}

/** The language that a link in a mail asks for. */
export function linkLanguage(c: HttpContext): string {
  return languageOf(c.req.query("locale") ?? "en").lang;
}

/** A page behind a link in a customer's mail. The link's secret is in its fragment, which only the script reads. */
export function sendLinkPage(c: HttpContext, { title, shop, bundle, body }: LinkPage): Response | Promise<Response> {
  const { lang, dir } = languageOf(linkLanguage(c));
  const page = html`<!doctype html>
<html lang="${lang}" dir="${dir}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="robots" content="noindex">
    <title>${title} · ${shop}</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${c.env.prefix}/chat/assets/${bundle}.css">
    <script type="module" src="${c.env.prefix}/chat/assets/${bundle}.js"></script>
  </head>
  <body>
    <main>
      <p class="shop"><bdi>${shop}</bdi></p>
      <h1 tabindex="-1">${title}</h1>
      ${body}
    </main>
  </body>
</html>`;
  return c.html(page, 200, HEADERS);
}
