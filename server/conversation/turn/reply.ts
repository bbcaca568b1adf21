import type { ChatContext } from "../chat-context.ts";
import { citationsFor } from "../checks/citations.ts";
import type { Figure } from "../checks/figures/figures.ts";
import { withoutFigures } from "../checks/grounding.ts";
import { withoutSourceTags } from "../checks/source-tags.ts";
import { speak } from "./effects.ts";
import { noteQuestion } from "./questions.ts";

/** Stores what a specialist wrote for the customer. `ungrounded` are figures of `withoutSourceTags(written)`. */
export function sayReply(chat: ChatContext, messageId: string, written: string, ungrounded: Figure[] = []): void {
  const reply = withoutSourceTags(written);
  if (reply === "") return;
  const isWhole = ungrounded.length === 0;
  const text = isWhole ? reply : withoutFigures(chat, reply, ungrounded);
  // The draft of a reply that lost a figure has been retracted under its id.
  speak(chat, { messageId: isWhole ? messageId : crypto.randomUUID(), text, citations: citationsFor(chat, written) });
  noteQuestion(chat, text);
}
