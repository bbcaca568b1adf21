import { html } from "hono/html";
import {
  cardAnswerSchema,
  confirmPageSchema,
  mailedLinkSchema,
  verifyPageSchema,
  vouchingSchema,
} from "../../../../schema/api/mailed-links.ts";
import { unwrap } from "../../../http/errors.ts";
import { linkLanguage, sendLinkPage } from "../../../http/link-page.ts";
import { type App, addRoutes, route } from "../../../http/route.ts";
import type { Services } from "../../../http/services.ts";
import { say } from "../../../texts/say.ts";

/** No browser has this id, so a link that verifies a chat leaves it to none. */
const VISITOR = "mailed link";

/** The pages behind a mail's Confirm link and its link to verify, and what their buttons call. */
export function addMailedLinks(app: App, { shop, visit }: Services): void {
  async function card(link: string) {
    const target = unwrap(await shop.readConfirmLink(link));
    return { target, holder: visit("card", target.conversationId, VISITOR) };
  }

  async function sender(link: string) {
    const target = unwrap(await shop.readVerifyLink(link));
    return { target, holder: visit("sender", target.conversationId, VISITOR) };
  }

  addRoutes(app, [
    route(
      "POST /v1/confirm-links/read",
      { summary: "Read the card behind a Confirm link", body: mailedLinkSchema, reply: confirmPageSchema },
      async ({ body }) => {
        const { target, holder } = await card(body.link);
        return holder.page(target, body.locale);
      },
    ),
    route(
      "POST /v1/confirm-links/answer",
      { summary: "Confirm or decline the card behind a link", body: cardAnswerSchema, reply: confirmPageSchema },
      async ({ body }) => {
        const { target, holder } = await card(body.link);
        return unwrap(await holder.answer(target, body.locale, body.answer, body.option));
      },
    ),
    route(
      "POST /v1/verify-links/read",
      { summary: "Read the mails that a link asks about", body: mailedLinkSchema, reply: verifyPageSchema },
      async ({ body }) => {
        const { target, holder } = await sender(body.link);
        return holder.page(target, body.locale);
      },
    ),
    route(
      "POST /v1/verify-links/answer",
      { summary: "Say that those mails are your own", body: vouchingSchema, reply: verifyPageSchema },
      async ({ body }) => {
        const { target, holder } = await sender(body.link);
        return holder.vouch(target, body.locale, body.through);
      },
    ),
  ]);

  for (const page of ["confirm", "verify"] as const) {
    app.get(`/${page}`, async (c) => {
      const lang = linkLanguage(c);
      const controls = {
        confirm: html`<fieldset id="options"><legend>${say(lang, "choice.title")}</legend></fieldset>
        <div id="shown"></div>
        <button value="confirm"></button>
        <button value="decline" class="quiet">${say(lang, "confirm.decline")}</button>`,
        verify: html`<div id="shown"></div>
        <p>${say(lang, "verify.effect")}</p>
        <p class="warning">${say(lang, "verify.warning")}</p>
        <button>${say(lang, "verify.yes")}</button>`,
      };
      const body = html`<div id="about" role="status"><p>${say(lang, "link.loading")}</p></div>
      <form data-page="${page}" hidden>${controls[page]}</form>
      <div role="alert">
        <p data-error="invalid_link" hidden>${say(lang, "link.broken")}</p>
        <p data-error="other" hidden>${say(lang, "link.later")}</p>
      </div>
      <button id="retry" hidden>${say(lang, "link.retry")}</button>
      <noscript>${say(lang, "link.needsScript")}</noscript>`;
      const title = say(lang, `${page}.open`);
      return sendLinkPage(c, { title, shop: await shop.shopName(), bundle: "mailed-link", body });
    });
  }
}
