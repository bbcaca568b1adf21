import { html } from "hono/html";
import type { Mail } from "../../ports/mailer.ts";
import { languageOf, say } from "../../texts/say.ts";

/** The text part holds nothing that a shop or a visitor wrote, so the code is its only long run of digits. */
export function codeMail(
  locale: string,
  shop: string,
  code: string,
  minutes: number,
  forAssistant = false,
): Pick<Mail, "subject" | "text" | "html"> {
  const about = forAssistant ? "assistant" : "mail";
  const intro = say(locale, `${about}.code.intro`);
  const expiry = say(locale, "mail.code.expiry", { minutes });
  const warning = say(locale, `${about}.code.warning`);
  const { lang, dir } = languageOf(locale);
  const page = html`<div lang="${lang}" dir="${dir}" style="font:16px/1.5 system-ui,sans-serif;max-width:32em">
<p>${intro}</p>
<p style="font:700 ${code.length > 6 ? 24 : 32}px ui-monospace,monospace;letter-spacing:.15em">${code}</p>
<p>${expiry}</p>
<p style="color:dimgray">${warning}</p>
</div>`;
  return {
    subject: `${shop}: ${say(locale, "mail.code.subject")}`.replace(/\s+/g, " "),
    text: `${intro}\n\n${code}\n\n${expiry}\n${warning}\n`,
    html: String(page),
  };
}
