import type { VerifyPage } from "../../../../schema/api/mailed-links.ts";
import type { EventOf } from "../../../../schema/domain/events.ts";
import type { Conversation } from "../../../conversation/conversation.ts";
import { resumeAfterVerification, verify } from "../../../conversation/identity/verification.ts";
import { updateMail } from "../../../conversation/mail/state.ts";
import { goOnByMail } from "../../../conversation/mail/switching.ts";
import { expireWhatIsDue } from "../../../conversation/turn/timers.ts";
import { MAILED_LINK_MS } from "../../../ports/mail-replies.ts";
import type { LinkTarget } from "../../../shop/mail/links.ts";
import { say } from "../../../texts/say.ts";

type Target = LinkTarget<"verify">;

/** The holder of a link that asks whether a mail was really theirs. It verifies the chat, and never a browser. */
export class SenderVisit {
  constructor(
    private readonly conversation: Conversation,
    private readonly visitorId: string,
  ) {}

  /** Changes nothing, as mail scanners open links too. */
  page(target: Target, locale: string): Promise<VerifyPage> {
    return this.conversation.serve(async () => this.#page(target, locale));
  }

  /** If a mail has come since the page was shown, nothing is verified, and the page comes back with that mail. */
  vouch(target: Target, locale: string, through: number): Promise<VerifyPage> {
    const { chat, runner } = this.conversation;
    const isAsShown = (): boolean => {
      const page = this.#page(target, locale);
      return page.state === "open" && page.through === through;
    };
    return this.conversation.serve(async () => {
      const customer = isAsShown() && (await chat.shop.admitLinkHolder(target.email));
      // The chat can have moved on during the call.
      if (customer && isAsShown()) {
        runner.advanceAfter(() => {
          if (!verify(chat, this.visitorId, customer).ok || !chat.state.mail) return;
          chat.store.update({ activeAt: chat.platform.now() });
          goOnByMail(chat, chat.state.mail);
          if (chat.state.mode !== "agent") return;
          // A draft that asked for this proof has been overtaken by it.
          updateMail(chat, { answers: "mail", draft: null });
          resumeAfterVerification(chat);
        });
      }
      const page = this.#page(target, locale);
      return page.state === "open" ? { ...page, paragraphs: [say(locale, "verify.more"), ...page.paragraphs] } : page;
    });
  }

  #state({ email, seq }: Target): VerifyPage["state"] {
    const { chat } = this.conversation;
    if (!chat.store.exists) return "closed";
    expireWhatIsDue(chat);
    const { mail, ownerEmail, inboxLost } = chat.state;
    if (mail?.to !== email || (ownerEmail ?? email) !== email || inboxLost) return "closed";
    const [asked, ...later] = chat.store.eventsAfter(seq - 1);
    if (asked?.type !== "verification_required") return "closed";
    if (later.some(({ type }) => type === "verified")) return "verified";
    return chat.platform.now() < Date.parse(asked.at) + MAILED_LINK_MS ? "open" : "expired";
  }

  /** All that has come since the last proof, or else the latest. */
  #unproved(): EventOf<"message">[] {
    const events = this.conversation.chat.store.eventsAfter(0);
    const proved = events.findLast(({ type }) => type === "verified")?.seq ?? 0;
    const said = events.filter((event) => event.type === "message").filter(({ author }) => author === "customer");
    return said.filter((message) => message.seq > proved || message === said.at(-1));
  }

  #page(target: Target, locale: string): VerifyPage {
    const state = this.#state(target);
    const said = state === "open" ? this.#unproved() : [];
    return {
      state,
      title: say(locale, `verify.${state}`),
      paragraphs: [say(locale, `verify.${state}.about`, { email: target.email })],
      mails: said.map(({ mail, text }) => ({ heading: mail?.subject ?? "", text })),
      through: said.at(-1)?.seq ?? 0,
    };
  }
}
