export const copyTexts = {
  "copy.title": "Your data from your chats with {shop}",
  "copy.intro":
    "This is a copy of what our support chat holds about you, made on {date}. Times are in the time zone {zone}.",
  "copy.details": "Your details",
  "copy.requests": "What you asked for",
  "copy.cases": "Cases with our team",
  "copy.chats": "Your chats",
  "copy.none": "There are none.",
  "copy.chat": "Chat of {date}",
  "copy.you": "You",
  "copy.assistant": "Assistant",
  "copy.team": "Our team",
  "copy.order": "Order #{order}",
  "copy.offered": "Offered to you: {what}",
  "copy.confirmed": "You confirmed.",
  "copy.declined": "You declined.",
  "copy.passedOn": "Passed to our team.",
  "copy.rated": "You rated this chat {score} out of 5.",
  "copy.photo": "A photo that you sent",
  "copy.caseOpen": "Case {number} is open.",
  "copy.caseClosed": "Case {number} is closed.",
  "copy.rest": "What is not in this copy",
  "copy.mailLeftOut":
    "We also keep emails from or about your address. Their attachments and quoted text are left out, and so are emails that we could not confirm as yours.",
  "copy.leftOut":
    "It leaves out our team's internal notes, technical records, and chats in which you did not verify your email address. Your orders and your account are kept separately. Ask us if you want to know more.",
};
