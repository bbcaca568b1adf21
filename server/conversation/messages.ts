import type { CustomerMessage } from "../../schema/api/widget.ts";
import type { Answer } from "../../schema/domain/events.ts";
import { addressSchema } from "../../schema/domain/order.ts";
import type { OwnValue } from "../../schema/domain/own-actions/terms.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import { maskCardNumbers } from "../normalize/card-numbers.ts";
import type { ChatContext } from "./chat-context.ts";
import { honourPersonRequest } from "./handoff/person-request.ts";
import { acceptCode, type CodeFailure, codeInMessage, isAwaitingCode } from "./identity/verification.ts";
import { goOnInChat } from "./mail/switching.ts";
import { keepReplayPoint } from "./store/fork.ts";
import { addInput } from "./store/queues.ts";

const MINUTE_MS = 60_000;

const CODE_TEXTS = {
  invalid_code: "code.wrong",
  rate_limited: "code.locked",
  different_customer: "code.different_customer",
} as const satisfies Record<CodeFailure, string>;

/** Counts a message, a rating or a tap for a person against the conversation's limit. */
export function countMessage({ store, state, platform, limits }: ChatContext): Result<null, "rate_limited"> {
  const now = platform.now();
  const recent = state.recentMessages.filter((at) => at > now - MINUTE_MS);
  if (recent.length >= limits.messagesPerMinute) {
    const retryAfterSeconds = Math.ceil(((recent[0] ?? now) + MINUTE_MS - now) / 1000);
    const message = `A conversation takes at most ${limits.messagesPerMinute} messages a minute (messagesPerMinute).`;
    return fail("rate_limited", message, { retryAfterSeconds });
  }
  store.update({ recentMessages: [...recent, now] });
  return ok(null);
}

/** A reply with its tool calls is a handful of events. */
function previousMessage({ store }: ChatContext): string | undefined {
  const messages = store.recentEvents(8).filter((event) => event.type === "message");
  return messages.findLast(({ author }) => author === "customer")?.text;
}

/** Of all answers, only the forms hold free text. */
function withoutCards(answer: Answer | undefined): Answer | undefined {
  if (answer?.type === "form") {
    const masked = (value: OwnValue): OwnValue =>
      typeof value === "string" ? maskCardNumbers(value.toWellFormed()) : value;
    return {
      ...answer,
      values: Object.fromEntries(Object.entries(answer.values).map(([name, value]) => [name, masked(value)])),
    };
  }
  if (answer?.type !== "address") return answer;
  const address = { ...answer.address };
  for (const part of addressSchema.keyof().options) address[part] = maskCardNumbers(address[part].toWellFormed());
  return { ...answer, address };
}

/** Returns the write that stores a customer's message. Codes and card numbers are hidden, so no row or model holds them. */
export async function prepareMessage(
  chat: ChatContext,
  visitorId: string,
  message: CustomerMessage,
  ip: string,
): Promise<() => Result<null, "rate_limited">> {
  const { store } = chat;
  const given = message.text.toWellFormed();
  const typed = await codeInMessage(chat, given, ip);
  const verdict = typed && isAwaitingCode(chat) ? await chat.shop.checkCode(store.id, typed.code, ip) : null;

  return () => {
    // A repeat can have overtaken this one meanwhile.
    if (store.hasSeen(message.id)) return ok(null);
    const counted = verdict?.ok ? ok(null) : countMessage(chat);
    if (!counted.ok) return counted;

    const text = typed?.masked ?? maskCardNumbers(given, previousMessage(chat));
    store.markSeen(message.id);
    goOnInChat(chat);
    store.append({ type: "message", messageId: message.id, author: "customer", text, control: message.answer?.type });
    const answer = withoutCards(message.answer);
    keepReplayPoint(chat, answer);
    store.update({ turnOpen: true, activeAt: chat.platform.now() });
    const accepted = typed && verdict && acceptCode(chat, visitorId, typed.code, verdict);
    if (accepted && !accepted.ok) chat.tell(CODE_TEXTS[accepted.error.code]);
    if (!accepted || typed.hasOtherContent) addInput(chat, { type: "message", text, answer });
    honourPersonRequest(chat, text);
    return ok(null);
  };
}
