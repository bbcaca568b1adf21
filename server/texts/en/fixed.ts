/** What code says in the agent's name. Mail carries these too, so none speaks of a tap, a form or a place on the screen. */
export const fixedTexts = {
  "fixed.verify": "Please verify your email address first.",
  "fixed.confirm": "Please check the details and confirm. Nothing happens until you do.",
  "fixed.choose": "Please choose one of the options and confirm. Nothing happens until you do.",
  "fixed.review": "Our team has to approve this. Please check the details, and confirm to send it to them.",
  "fixed.photo":
    "Please add a photo that shows the problem. You can also confirm without one, and our team will decide.",
  "fixed.whole": "Nothing would be left of the order, so this cancels it.",
  "fixed.returnFirst": "The items have to come back to us first, so this is a return.",
  "fixed.further":
    "Some of these items have been dealt with already, and this is for further ones. If you mean the same ones, please decline it.",
  "fixed.recounted": "This takes account of what you have already asked for on this order.",
  "fixed.withStaff": "Our team already has this request and has yet to decide, so there is nothing to confirm.",
  "fixed.photoHelps": "A photo that shows the problem would help.",
  "fixed.succeeded": "That is arranged. Your receipt has the details.",
  "fixed.pending": "That has been accepted but is not finished yet. We will tell you when it is.",
  "fixed.unknown": "We are checking whether that went through, and will tell you. There is no need to ask again.",
  "fixed.failed": "Sorry, that did not go through. Our team has been told and will follow it up.",
  "fixed.inReview": "Our team has your request, and we will tell you what they decide.",
  "fixed.declined": "All right, nothing has been changed.",
};
