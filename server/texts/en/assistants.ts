/** For a customer's own AI assistant, and for the mails that its requests cause. */
export const assistantTexts = {
  "assistant.needsEmail": "Send the customer's email address. We will mail a code to it, which they can give you.",
  "assistant.needsCode": "A code has been mailed to {email}. Ask the customer for it, and send it here.",
  "assistant.linkMailed":
    "Nothing has happened yet. Only the customer can confirm this, through a link that we have mailed to them.",
  "assistant.noLink":
    "Nothing has happened, and this cannot be confirmed from here. The customer can ask for it in the chat on our site, or you can ask for a person.",
  "assistant.lapsed":
    "This task is not finished, or has news. The verification has lapsed, so verify again to read it.",
  "assistant.closed": "The request that was waiting for confirmation has been closed, and was not carried out.",
  "assistant.tooMany":
    "No request was made after all, as an assistant can make only so many in an hour. Ask again later, or ask for a person.",
  "assistant.answerWith": "To answer, send a short text together with a data part like this: {example}",
  "assistant.withStaff": "Our team has this now. Their answer will appear here.",
  "assistant.code.intro":
    "An AI assistant has asked to act for you with our support. With this code it can read your orders and start requests, which only you can confirm:",
  "assistant.code.warning":
    "Give it only to an assistant that you have asked to do this yourself. Otherwise, ignore this mail.",
  "assistant.card.subject": "Please confirm a request that your assistant made",
  "confirm.cameBy.assistant":
    "An AI assistant made this request for {email}. If you did not ask it to, do not confirm it.",
};
