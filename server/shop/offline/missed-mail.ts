import { type EventOf, isStaffReply } from "../../../schema/domain/events.ts";
import { receiptRows } from "../../actions/cards.ts";
import { nameOwnRequest, nameRequest } from "../../actions/request-wording.ts";
import type { Paragraph } from "../../outbox/letter.ts";
import type { MissedNews } from "../../ports/shop-api.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import type { Links } from "../mail/links.ts";
import { hasOwnMail } from "../mail/own-mails.ts";
import type { Post } from "../mail/post.ts";

/** Mails a customer what they did not see in the chat, with a link back to it. */
export function mailMissed(
  { platform, config }: ShopContext,
  { post, links }: { post: Post; links: Links },
  { conversationId, email, proven, locale, ticketId, events }: MissedNews,
): void {
  const news = events.flatMap((event): Paragraph | Paragraph[] => {
    if (event.type === "receipt") return hasOwnMail(platform.db, event) ? [] : describeReceipt(locale, event);
    return event.staffName ? [`${event.staffName}:`, { markdown: event.text }] : event.text;
  });
  if (!config.mail || news.length === 0) return;

  const shop = post.shopName();
  const hasStaffReply = events.some(isStaffReply);
  // An unproven address's link opens only what staff wrote, so other news has to be read in the chat.
  const url = proven || hasStaffReply ? links.to("chat", { conversationId, email }, locale) : null;
  const linkText = proven ? "missed.link" : "missed.repliesLink";
  post.sendOnce(Math.max(...events.map(({ seq }) => seq)), {
    to: email,
    locale,
    conversationId,
    ticketId: hasStaffReply ? ticketId : null,
    by: proven && hasStaffReply ? "staff" : undefined,
    subject: say(locale, "missed.subject", { shop }),
    paragraphs: [
      ...(proven ? [say(locale, "missed.intro", { shop }), ...news] : [say(locale, "missed.unproven", { shop })]),
      say(locale, url ? linkText : "missed.noLink"),
      ...(url ? [{ url, label: say(locale, "link.title") }] : []),
      ...(config.mail.inbound && hasStaffReply ? [say(locale, "missed.reply")] : []),
    ],
  });
}

function describeReceipt(locale: string, receipt: EventOf<"receipt">): string {
  const { status, orderId } = receipt;
  if (receipt.own || orderId === null)
    return say(locale, `receipt.custom.${status}`, { what: nameOwnRequest(locale, receipt) });
  const what = nameRequest(locale, receipt);
  const state = say(locale, `missed.${status === "unknown" ? "pending" : status}`, { what, order: orderId });
  return status === "succeeded" ? `${state} ${receiptRows(receipt, locale).next}` : state;
}
