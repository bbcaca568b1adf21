import type { Part } from "../../../schema/api/a2a.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import { proposalOptions } from "../../actions/sheets.ts";
import { letter, type Paragraph } from "../../outbox/letter.ts";
import { cardParagraphs } from "../../shop/mail/wording.ts";
import { say } from "../../texts/say.ts";

export interface Reader {
  locale: string;
  timezone: string;
  /** The shop has an address that a Confirm link can lead to. */
  canLink: boolean;
}

const data = (value: object): Part => ({ data: JSON.parse(JSON.stringify(value)) });

/**
 * What an assistant is told of one event. It is built field by field, so that no link, no id of a card and no code of
 * store credit can reach it.
 */
export function partsOf(event: StoredEvent, { locale, timezone, canLink }: Reader): Part[] {
  const written = (paragraphs: Paragraph[]): Part => ({ text: letter(locale, "", paragraphs).text.trim() });
  const card = (shown: Parameters<typeof cardParagraphs>[0]): Part =>
    written(cardParagraphs(shown, { locale, timezone, linkFor: () => null }));
  switch (event.type) {
    case "message": {
      const { text, staffName, prompt, citations } = event;
      const labels = prompt?.choices?.map(({ label }) => `- ${label}`) ?? [];
      const said = [staffName ? `${staffName}: ${text}` : text, ...labels].join("\n");
      return [{ text: said }, ...(prompt || citations ? [data({ prompt, citations })] : [])];
    }
    case "order":
      return [card(event), data({ order: event.order })];
    case "proposal": {
      const { kind, actionId, orderId, amount, needsReview, expiresAt } = event;
      const sheets = proposalOptions(event, locale).map(({ sheet }) => ({ sheet }));
      const next = say(locale, canLink ? "assistant.linkMailed" : "assistant.noLink");
      return [
        written([...sheets, next]),
        data({ proposal: { kind, actionId, orderId, amount, needsReview, expiresAt } }),
      ];
    }
    case "receipt": {
      const { kind, actionId, orderId, amount, status } = event;
      return [card(event), data({ receipt: { kind, actionId, orderId, amount, status } })];
    }
    case "proposal_closed":
      return [data({ proposalClosed: event.state })];
    case "verification_required":
      return [{ text: say(locale, "assistant.needsEmail") }, data({ needs: "email" })];
    case "code_sent":
      return [{ text: say(locale, "assistant.needsCode", { email: event.email }) }, data({ needs: "code" })];
    case "ticket_opened":
    case "escalated":
      return [{ text: say(locale, "assistant.withStaff") }];
    default:
      return [];
  }
}
