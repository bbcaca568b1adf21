import type { CodeLength } from "../../../schema/api/widget.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import { contactOf } from "../../conversation/identity/contact.ts";
import { resumeAfterVerification, verify } from "../../conversation/identity/verification.ts";
import { goOnInChat } from "../../conversation/mail/switching.ts";
import { expireWhatIsDue } from "../../conversation/turn/timers.ts";
import type { Browsers } from "./browsers.ts";

const DEAD_LINK = fail("invalid_link", "This link no longer opens its chat.");

type Reply<Value, Code extends string> = Promise<Result<Value, Code | "invalid_link" | "rate_limited">>;

/** The holder of a link back, who has no token yet. `email` is where the link was mailed. */
export class LinkVisit {
  constructor(
    private readonly conversation: Conversation,
    private readonly browsers: Browsers,
    private readonly email: string,
  ) {}

  sendCode(ip: string): Reply<CodeLength, "mail_unavailable"> {
    const { chat } = this.conversation;
    return this.conversation.serve(async () => {
      if (!this.#isLive()) return DEAD_LINK;
      const { locale } = chat.state;
      return chat.shop.sendCode({ conversationId: this.#codeScope(), email: this.email, locale, ip, forLink: true });
    });
  }

  /** The owner takes the chat. Any other address may be a stranger's, and is given only staff's replies to read. */
  open(code: string, ip: string, tokenId: string): Reply<{ repliesOnly: boolean }, "invalid_code"> {
    const { chat } = this.conversation;
    return this.conversation.serve(async () => {
      if (!this.#isLive()) return DEAD_LINK;
      const verdict = await chat.shop.checkCode(this.#codeScope(), code, ip);
      if (!verdict.ok) return verdict;
      // The chat can have changed hands during the call.
      if (!this.#isLive() || verdict.value.email !== this.email) return DEAD_LINK;
      expireWhatIsDue(chat);
      return this.conversation.runner.advanceAfter(() => {
        // A chat that began by mail is no stranger's browser's, and the code has just proved its sender.
        const isSender = chat.state.ownerEmail === null && chat.state.mail?.to === this.email;
        if (!contactOf(chat).proven && !isSender) {
          this.browsers.addReplyToken(tokenId);
          return ok({ repliesOnly: true });
        }
        chat.store.update({ activeAt: chat.platform.now() });
        if (!verify(chat, tokenId, verdict.value).ok) return DEAD_LINK;
        this.browsers.addToken(tokenId);
        if (isSender && chat.state.concerns.some(({ needsVerification }) => needsVerification)) {
          goOnInChat(chat);
          resumeAfterVerification(chat);
        }
        return ok({ repliesOnly: false });
      });
    });
  }

  /** A link names only a chat and an address. What it opens is decided here, from where the chat's mail goes now. */
  #isLive(): boolean {
    const { chat } = this.conversation;
    return chat.store.exists && contactOf(chat).email === this.email;
  }

  /** Apart from the chat's own code, so that whoever holds the chat can neither replace this one nor use it. */
  #codeScope(): string {
    return `${this.conversation.chat.store.id} link`;
  }
}
