import { randomUUID } from "node:crypto";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";
import type { CookieOptions } from "hono/utils/cookie";
import { chatLinkSchema, openChatLinkSchema, openedChatSchema } from "../../../schema/api/out-of-hours.ts";
import { codeLengthSchema } from "../../../schema/api/widget.ts";
import { unwrap } from "../../http/errors.ts";
import { linkLanguage, sendLinkPage } from "../../http/link-page.ts";
import { type App, addRoutes, type HttpContext, route } from "../../http/route.ts";
import type { Services } from "../../http/services.ts";
import { say } from "../../texts/say.ts";
import { readToken, signToken } from "./conversation-token.ts";

/** The shop's pages cannot reach the token that the link's page keeps, but their sign-out sends this cookie. */
const COOKIE = "handrail_linked_chat";
const COOKIE_SECONDS = 30 * 24 * 3600;

/** The way from a mail back into its chat. Opening the page sends nothing, as mail scanners open links too. */
export function addLinkBack(app: App, { config, shop, visit }: Services): void {
  const cookieOptions = (c: HttpContext): CookieOptions => ({
    path: `${c.env.prefix ?? ""}/v1/chat-links/end`,
    httpOnly: true,
    sameSite: "Strict",
    secure: [c.req.url, c.req.header("origin") ?? config.publicUrl].some((url) => url?.startsWith("https:")),
  });

  addRoutes(app, [
    route(
      "POST /v1/chat-links/code",
      {
        summary: "Mail a code to the address that a link back was sent to",
        body: chatLinkSchema,
        reply: codeLengthSchema,
        status: 202,
      },
      async ({ c, body }) => {
        const { conversationId, email } = unwrap(await shop.readLink(body.link));
        return unwrap(await visit("link", conversationId, email).sendCode(c.env.ip));
      },
    ),
    route(
      "POST /v1/chat-links/open",
      {
        summary: "Trade a link back and its code for a token",
        body: openChatLinkSchema,
        reply: openedChatSchema,
      },
      async ({ c, body: { link, code } }) => {
        const { conversationId: id, email } = unwrap(await shop.readLink(link));
        const tokenId = randomUUID();
        const { repliesOnly } = unwrap(await visit("link", id, email).open(code, c.env.ip, tokenId));
        const token = signToken(await shop.secret(), id, tokenId);
        if (!repliesOnly) setCookie(c, COOKIE, `${id}:${token}`, { ...cookieOptions(c), maxAge: COOKIE_SECONDS });
        return { id, token, repliesOnly };
      },
    ),
    route(
      "POST /v1/chat-links/end",
      { summary: "End the chat that this browser opened from a link, if any", status: 204 },
      async ({ c }) => {
        c.header("Cross-Origin-Resource-Policy", "cross-origin");
        const [id, token] = getCookie(c, COOKIE)?.split(":") ?? [];
        if (!id || !token) return;
        const tokenId = readToken(await shop.secret(), id, token);
        if (tokenId !== null) await visit("browser", id, tokenId).signOut();
        deleteCookie(c, COOKIE, cookieOptions(c));
      },
    ),
  ]);

  app.get("/chat", async (c) => {
    const lang = linkLanguage(c);
    const body = html`<form id="send" hidden>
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
      <section id="replies" tabindex="-1" aria-label="${say(lang, "link.title")}" hidden>
        <ol></ol>
        <p class="shop">${say(lang, "missed.noLink")}</p>
      </section>
      <div role="alert">
        <p data-error="invalid_link" hidden>${say(lang, "link.dead")}</p>
        <p data-error="invalid_code" hidden>${say(lang, "link.wrongCode")}</p>
        <p data-error="other" hidden>${say(lang, "link.later")}</p>
      </div>`;
    return sendLinkPage(c, { title: say(lang, "link.title"), shop: await shop.shopName(), bundle: "link-back", body });
  });
}
