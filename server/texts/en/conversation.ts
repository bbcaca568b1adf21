export const conversationTexts = {
  "launcher.open": "Open chat",
  "launcher.close": "Close chat",
  "chat.clarify": "I want to get this right. Could you tell me a little more about what you need help with?",
  "chat.clarifyRest":
    "There is one part of your message that I did not follow. Could you tell me a little more about it?",
  "chat.figureLeftOut": "I have left out a detail that I could not confirm.",
  "chat.failed": "Sorry, I could not finish this myself. I am passing it to our team, with all that you have told me.",
  "chat.stopped": "Stopped. Write again whenever you are ready.",
  "chat.movedToMail": "The team will go on with your request by email.",
  "chat.left": "The customer has left the chat.",
  "correction.claimed_refund": "Correction: that refund has not been made.",
  "correction.claimed_change": "Correction: that change to your order has not been made.",
  "correction.claimed_transfer": "Correction: this chat has not been passed to a person yet.",
  "correction.awaits_confirm": "To be clear: this has not been done yet. Nothing happens until you confirm it.",
  "verification.gift":
    "A person can help with a gift. Please write the order number or the sender's name here, if you have it.",
  "verification.lost_mailbox":
    "A person can check who you are another way. Please write your order number and an address where we can reach you.",
  "suggest.track": "Track order {order}",
  "suggest.cancel": "Cancel order {order}",
  "suggest.change_address": "Change the delivery address",
  "suggest.refund": "Report a problem with an item",
  "suggest.return": "Return an item",
  "suggest.exchange": "Exchange an item",
  "code.wrong": "That code did not match, or it has expired. Please check the latest email, or ask for a new code.",
  "code.locked": "There have been too many tries for this address. Please try again later, or ask for a person.",
  "code.different_customer": "This chat belongs to another email address. Please start a new chat to use this one.",
  "proposal.requoted":
    "The order has changed since I worked this out, so I have done nothing yet. Here it is as it stands now.",
  "proposal.denied": "I checked again before going ahead, and I cannot do this. {explanation}",
  "proposal.impossible":
    "The order has changed since I worked this out, and this is no longer possible. I have changed nothing.",
  "proposal.unreachable":
    "I could not reach the order system, so nothing has changed yet. I am passing your request to our team.",
};
