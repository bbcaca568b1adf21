import { formatMoney } from "../../../schema/domain/currency.ts";
import type { Citation, EventOf, OrderCard } from "../../../schema/domain/events.ts";
import { nameOwnRequest, nameRequest } from "../../actions/request-wording.ts";
import { proposalOptions, receiptSheet } from "../../actions/sheets.ts";
import { localDate } from "../../normalize/calendar.ts";
import type { Paragraph } from "../../outbox/letter.ts";
import type { MailedEvent } from "../../ports/mail-replies.ts";
import { say, sayDate, type TextKey } from "../../texts/say.ts";

export interface Wording {
  locale: string;
  timezone: string;
  /** The address of the page that answers a card or a call for proof. Null leaves the link out. */
  linkFor(event: EventOf<"proposal" | "verification_required">): string | null;
}

const WEB_ADDRESS = /^https?:\/\/\S+$/i;

function orderParagraphs(card: OrderCard, { locale, timezone }: Wording): Paragraph[] {
  const { orderId: order, status, lines, total, shipments, deliveredAt } = card;
  const dayOf = (moment: string): string => sayDate(locale, localDate(Date.parse(moment), timezone));
  const parcels = shipments.flatMap(({ carrier, trackingNumber, expectedAt, deliveredAt: came, events }) => {
    const latest = events.toSorted((a, b) => (a.at ?? "").localeCompare(b.at ?? "")).at(-1);
    return [
      [carrier, trackingNumber].filter(Boolean).join(" · "),
      latest ? [latest.at && dayOf(latest.at), latest.description, latest.location].filter(Boolean).join(" · ") : "",
      expectedAt && !came ? say(locale, "byMail.expected", { date: dayOf(expectedAt) }) : "",
    ];
  });
  const sheet = {
    title:
      status === "delivered" && deliveredAt
        ? say(locale, "guided.track.deliveredOn", { order, date: dayOf(deliveredAt) })
        : say(locale, `guided.track.${status}`, { order }),
    subtitle: "",
    lines: lines.map(({ quantity, name }) => ({ text: `${quantity} × ${name}`, amount: "" })),
    total: total && { text: say(locale, "byMail.total"), amount: formatMoney(total, locale) },
    notes: parcels.filter(Boolean),
  };
  const links = shipments.flatMap(({ trackingUrl: url }) =>
    url && WEB_ADDRESS.test(url) ? { url, label: say(locale, "byMail.track") } : [],
  );
  return [{ sheet }, ...links];
}

function sourceParagraphs(citations: Citation[], locale: string): Paragraph[] {
  return [...new Map(citations.map((each) => [each.id, each])).values()].map(({ title, url }) => {
    const label = say(locale, "byMail.source", { title });
    return url && WEB_ADDRESS.test(url) ? { url, label } : label;
  });
}

function says(messages: EventOf<"message">[], locale: string, key: TextKey): boolean {
  return messages.some(({ text }) => text.includes(say(locale, key)));
}

/** What a mail shows in place of one of the widget's cards. It leaves out what the mail has `said` already. */
export function cardParagraphs(event: MailedEvent, wording: Wording, said: EventOf<"message">[] = []): Paragraph[] {
  const { locale } = wording;
  const action = (url: string | null, key: "byMail.confirm.link" | "byMail.verify.link"): Paragraph[] =>
    url ? [{ url, label: say(locale, key), isAction: true }] : [];
  switch (event.type) {
    case "order":
      return orderParagraphs(event.order, wording);
    case "receipt":
      return [{ sheet: receiptSheet(event, locale) }];
    case "proposal": {
      const sheets = proposalOptions(event, locale).map(({ sheet }) => ({ sheet }));
      return [
        ...(sheets.length > 1 && !says(said, locale, "fixed.choose") ? [say(locale, "byMail.confirm.choice")] : []),
        ...sheets,
        say(locale, "byMail.confirm.intro"),
        ...action(wording.linkFor(event), "byMail.confirm.link"),
      ];
    }
    case "verification_required":
      return [say(locale, "byMail.verify.intro"), ...action(wording.linkFor(event), "byMail.verify.link")];
    default:
      return [];
  }
}

function reminderParagraphs(card: EventOf<"proposal">, { locale, linkFor }: Wording): Paragraph[] {
  const url = linkFor(card);
  const text =
    card.own || card.orderId === null
      ? say(locale, "own.waiting", { what: nameOwnRequest(locale, card) })
      : say(locale, "byMail.confirm.waiting", { what: nameRequest(locale, card), order: card.orderId });
  return url ? [text, { url, label: say(locale, "byMail.confirm.link"), isAction: true }] : [];
}

/** Whether the mail says that a person will answer. The sentence that follows a Confirm says so itself. */
export function promisesPerson(events: MailedEvent[]): boolean {
  return events.some(({ type }) => type === "escalated" || type === "ticket_opened") && !events.some(isFixedOutcome);
}

export function isFixedOutcome(event: MailedEvent): boolean {
  return event.type === "message" && event.fixed === "outcome";
}

/** What was done, then what is said, then what is asked of the reader. */
export function replyParagraphs(events: MailedEvent[], waiting: EventOf<"proposal">[], wording: Wording): Paragraph[] {
  const { locale } = wording;
  const messages = events.filter((event) => event.type === "message");
  const cards = (...types: MailedEvent["type"][]): Paragraph[] =>
    types
      .flatMap((type) => events.filter((event) => event.type === type))
      .flatMap((event) => cardParagraphs(event, wording, messages));
  const words = (some: EventOf<"message">[]): Paragraph[] =>
    some.flatMap(({ text, staffName }) => [{ markdown: text }, ...(staffName ? [staffName] : [])]);
  const outcomes = messages.filter(isFixedOutcome);
  const asksForPhoto = says(messages, locale, "fixed.photo") || says(messages, locale, "fixed.photoHelps");
  return [
    ...words(outcomes),
    ...cards("receipt"),
    ...words(messages.filter((message) => !outcomes.includes(message))),
    ...(asksForPhoto ? [say(locale, "byMail.photo")] : []),
    ...sourceParagraphs(
      messages.flatMap(({ citations = [] }) => citations),
      locale,
    ),
    ...cards("order", "proposal", "verification_required"),
    ...waiting.flatMap((card) => reminderParagraphs(card, wording)),
    ...(promisesPerson(events) ? [say(locale, "byMail.withStaff")] : []),
  ];
}
