import type { Conversation } from "../conversation/conversation.ts";
import { assistantChannel } from "./a2a/assistant-channel.ts";
import { AssistantVisit } from "./a2a/assistant-visit.ts";
import { CardVisit } from "./mail/links/card-visit.ts";
import { SenderVisit } from "./mail/links/sender-visit.ts";
import { MailVisit } from "./mail/mail-visit.ts";
import { BrowserVisit } from "./widget/browser-visit.ts";
import { Browsers } from "./widget/browsers.ts";
import { LinkVisit } from "./widget/link-visit.ts";

/** Every way into a chat. A visit runs beside its conversation, so its check and its write cannot be parted. */
interface Visits {
  browser: BrowserVisit;
  link: LinkVisit;
  card: CardVisit;
  sender: SenderVisit;
  mail: MailVisit;
  assistant: AssistantVisit;
}

export type Entrances = { [Name in keyof Visits]: (visitorId: string) => Visits[Name] };

/** A visit as a route has it. On Cloudflare each of its calls crosses to the chat's Durable Object. */
export type OpenVisit = <Name extends keyof Visits>(
  entrance: Name,
  conversationId: string,
  visitorId: string,
) => Visits[Name];

export function connectChannels(conversation: Conversation): Entrances {
  const browsers = new Browsers(conversation.chat);
  conversation.chat.channels.push(browsers, assistantChannel(conversation.chat));
  return {
    browser: (tokenId) => new BrowserVisit(conversation, browsers, tokenId),
    assistant: (id) => new AssistantVisit(conversation, id),
    card: (id) => new CardVisit(conversation, id),
    sender: (id) => new SenderVisit(conversation, id),
    link: (email) => new LinkVisit(conversation, browsers, email),
    mail: (address) => new MailVisit(conversation, address),
  };
}
