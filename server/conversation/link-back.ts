import type { CodeLength } from "../../schema/customer-api.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type { Chat } from "./chat.ts";
import { mailAddress } from "./missed.ts";
import { expireWhatIsDue } from "./timers.ts";
import { verify } from "./verification.ts";

const DEAD_LINK = fail("invalid_link", "This link no longer opens its chat.");

/** A link dies when the chat gets another address or another owner. */
function isLive(chat: Chat, email: string): boolean {
  return chat.store.exists && mailAddress(chat) === email;
}

/** Apart from the chat's own code, so that whoever holds the chat can neither replace this one nor use it. */
function codeScope({ store }: Chat): string {
  return `${store.id} link`;
}

export async function sendLinkCode(
  chat: Chat,
  email: string,
  ip: string,
): Promise<Result<CodeLength, "invalid_link" | "rate_limited" | "mail_unavailable">> {
  if (!isLive(chat, email)) return DEAD_LINK;
  return chat.shop.sendCode({ conversationId: codeScope(chat), email, locale: chat.state.locale, ip });
}

/** Makes `tokenId` the chat's only token. */
export async function openByLink(
  chat: Chat,
  { email, code, ip, tokenId }: { email: string; code: string; ip: string; tokenId: string },
): Promise<Result<null, "invalid_link" | "invalid_code" | "rate_limited">> {
  if (!isLive(chat, email)) return DEAD_LINK;
  const verdict = await chat.shop.checkCode(codeScope(chat), code, ip);
  if (!verdict.ok) return verdict;
  // The chat can have changed hands during the call.
  if (!isLive(chat, email) || verdict.value.email !== email) return DEAD_LINK;
  expireWhatIsDue(chat);
  return chat.store.write(() => {
    chat.store.update({ activeAt: chat.platform.now() });
    return verify(chat, tokenId, verdict.value).ok ? ok(null) : DEAD_LINK;
  });
}
