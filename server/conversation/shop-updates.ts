import type { ShopUpdate } from "../ports/conversation-api.ts";
import { say } from "../texts/say.ts";
import { noteEntry } from "./case-facts.ts";
import type { Chat } from "./chat.ts";
import { instructAgent, returnToAgent, takeOver } from "./modes.ts";
import { addJob } from "./queues.ts";
import { requireVerification } from "./verification.ts";

export function applyShopUpdate(chat: Chat, updateId: string, update: ShopUpdate): void {
  switch (update.type) {
    case "receipt":
      noteEntry(chat, update.entry);
      break;
    case "staff_reply":
      takeOver(chat, update.ticketId);
      chat.store.append({
        type: "message",
        messageId: updateId,
        author: "staff",
        text: update.text,
        staffName: update.staffName,
      });
      break;
    case "declined":
      chat.store.append({
        type: "message",
        messageId: updateId,
        author: "staff",
        text: say(chat.state.locale, "decision.declined", { explanation: update.reason }),
        staffName: update.staffName,
      });
      break;
    case "verification_requested":
      if (chat.state.customer) {
        addJob(chat, { type: "identify_ticket", ticketId: update.ticketId, customer: chat.state.customer });
      } else {
        chat.tell("decision.pleaseVerify");
        requireVerification(chat);
      }
      break;
    case "released":
      if (chat.state.ticketId === update.ticketId) returnToAgent(chat, update.instruction);
      else if (update.instruction && chat.state.mode === "agent") instructAgent(chat, update.instruction);
      break;
    case "ticket_opened":
      chat.store.append({ type: "ticket_opened", ticketId: update.ticketId });
      break;
  }
}
