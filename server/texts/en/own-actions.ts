/** For the shop's own actions. `{what}` is an action's title, in the shop's words. */
export const ownActionTexts = {
  "proposal.custom": "Request",
  "proposal.custom.about": "Exactly these details will be sent.",
  "proposal.custom.confirm": "Confirm",
  "receipt.custom.succeeded": "{what}: done",
  "receipt.custom.pending": "{what}: in progress",
  "receipt.custom.unknown": "{what}: being checked",
  "receipt.custom.failed": "{what}: did not go through",
  "receipt.custom.done": "This has been carried out.",
  "own.amount": "Amount",
  "own.yes": "Yes",
  "own.no": "No",
  "own.staff_decide": "{what}: our team has your request and has yet to decide.",
  "own.staff_retry": "{what}: it did not go through, and our team is following it up.",
  "own.closed": "{what}: this request has been closed without being carried out.",
  "own.waiting":
    "{what}: this still waits for you to confirm it through the link below. A reply to this email does not confirm it.",
  "own.again": "You have had this before, and this would do it once more.",
  "own.amends": "This takes the place of your earlier request, which our team has yet to decide.",
  "own.requoted":
    "Something has changed since I worked this out, so I have done nothing yet. Here it is as it stands now.",
  "own.impossible":
    "Something has changed since I worked this out, and this is no longer possible. I have changed nothing.",
  "guided.option.custom": "Other services",
  "guided.own.more": "Show more",
  "guided.own.form": "{what}: please fill in the details.",
  "guided.own.invalid": "Please check what you entered for “{field}”.",
  "guided.own.notPossible": "{what}: this is not possible for you at the moment.",
};
