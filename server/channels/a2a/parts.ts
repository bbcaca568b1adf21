import type { Part } from "../../../schema/api/a2a.ts";
import type { Prompt, StoredEvent } from "../../../schema/domain/events.ts";
import { addressSchema } from "../../../schema/domain/order.ts";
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

/** A form's answer as it could be, for a caller that reads only text. */
function exampleFor(prompt: Exclude<Prompt, { type: "choices" }>): object {
  if (prompt.type === "items") return { lines: prompt.picked?.length ? prompt.picked : [{ id: "…", quantity: 1 }] };
  const blank = (names: string[]): object => Object.fromEntries(names.map((name) => [name, "…"]));
  return prompt.type === "form"
    ? { values: blank(prompt.fields.map(({ name }) => name)) }
    : { address: blank(Object.keys(addressSchema.shape)) };
}

function howToAnswer(prompt: Prompt | undefined, locale: string): string[] {
  if (!prompt || prompt.type === "choices") return [];
  const lines = prompt.type === "items" ? prompt.lines : [];
  const example = JSON.stringify({ answer: { type: prompt.type, ...exampleFor(prompt) } });
  return [
    ...lines.map(({ id, quantity, name }) => `${quantity} × ${name} (id: ${id})`),
    say(locale, "assistant.answerWith", { example }),
  ];
}

export function needsEmail(locale: string): Part[] {
  return [{ text: say(locale, "assistant.needsEmail") }, data({ needs: "email" })];
}

export function needsCode(locale: string, email: string): Part[] {
  return [{ text: say(locale, "assistant.needsCode", { email }) }, data({ needs: "code" })];
}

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
      const said = [staffName ? `${staffName}: ${text}` : text, ...howToAnswer(prompt, locale), ...labels].join("\n");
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
      return [
        ...(event.state === "confirmed" ? [] : [{ text: say(locale, "assistant.closed") }]),
        data({ proposalClosed: event.state }),
      ];
    case "verification_required":
      return needsEmail(locale);
    case "code_sent":
      return needsCode(locale, event.email);
    case "ticket_opened":
    case "escalated":
      return [{ text: say(locale, "assistant.withStaff") }];
    default:
      return [];
  }
}
