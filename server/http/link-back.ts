import { randomUUID } from "node:crypto";
import { html } from "hono/html";
import { z } from "zod";
import { codeLengthSchema } from "../../schema/customer-api.ts";
import { chatLinkSchema, openChatLinkSchema } from "../../schema/out-of-hours.ts";
import { languageOf, say } from "../texts/say.ts";
import { signToken } from "./conversation-token.ts";
import { unwrap } from "./errors.ts";
import { type App, route } from "./route.ts";
import type { Services } from "./services.ts";

const PAGE_HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; img-src 'self' https: data: blob:; base-uri 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
};

/** The way from a mail back into its chat. Opening the page sends nothing, as mail scanners open links too. */
export function addLinkBack(app: App, { shop, conversation }: Services): void {
  route(
    app,
    "POST /v1/chat-links/code",
    {
      summary: "Mail a code to the address that a link back was sent to",
      body: chatLinkSchema,
      reply: codeLengthSchema,
      status: 202,
    },
    async ({ c, body }) => {
      const { conversationId, email } = unwrap(await shop.missedMail.readLink(body.link));
      return unwrap(await conversation(conversationId).sendLinkCode(email, c.env.ip));
    },
  );

  route(
    app,
    "POST /v1/chat-links/open",
    {
      summary: "Trade a link back and its code for the chat's only token",
      body: openChatLinkSchema,
      reply: z.object({ id: z.string(), token: z.string() }),
    },
    async ({ c, body: { link, code } }) => {
      const { conversationId: id, email } = unwrap(await shop.missedMail.readLink(link));
      const tokenId = randomUUID();
      unwrap(await conversation(id).openByLink({ email, code, ip: c.env.ip, tokenId }));
      return { id, token: signToken(await shop.settings.secret(), id, tokenId) };
    },
  );

  app.get("/chat", async (c) => {
    const { lang, dir } = languageOf(c.req.query("locale") ?? "en");
    const { name } = await shop.policies.widget();
    const page = html`<!doctype html>
<html lang="${lang}" dir="${dir}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="robots" content="noindex">
    <title>${say(lang, "link.title")} · ${name}</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${c.env.prefix}/chat/assets/link-back.css">
    <script type="module" src="${c.env.prefix}/chat/assets/link-back.js"></script>
  </head>
  <body>
    <main>
      <p class="shop">${name}</p>
      <h1>${say(lang, "link.title")}</h1>
      <form id="send" hidden>
        <p>${say(lang, "link.intro")}</p>
        <button>${say(lang, "link.send")}</button>
      </form>
      <form id="enter" hidden>
        <label>
          <span data-digits="6">${say(lang, "link.code")}</span>
          <span data-digits="12" hidden>${say(lang, "link.longCode")}</span>
          <input name="code" inputmode="numeric" autocomplete="one-time-code" dir="ltr" required>
        </label>
        <button>${say(lang, "link.open")}</button>
        <button form="send" class="quiet">${say(lang, "link.resend")}</button>
      </form>
      <button id="show" hidden>${say(lang, "link.open")}</button>
      <div role="alert">
        <p data-error="invalid_link" hidden>${say(lang, "link.dead")}</p>
        <p data-error="invalid_code" hidden>${say(lang, "link.wrongCode")}</p>
        <p data-error="other" hidden>${say(lang, "link.later")}</p>
      </div>
    </main>
  </body>
</html>`;
    return c.html(page, 200, PAGE_HEADERS);
  });
}
