export const guidedTexts = {
  "guided.intro": "This is an automated menu. Tap an option or type a few words, and ask for a person at any time.",
  "guided.menu": "What would you like to do?",
  "guided.anythingElse": "Is there anything else?",
  "guided.notUnderstood": "Sorry, this menu did not understand that.",
  "guided.staleAnswer": "That option is no longer available.",
  "guided.failed": "That could not be done just now. You can try again, or talk to a person.",
  "guided.sourceDown": "Our order system is not answering right now. You can try again, or talk to a person.",

  "guided.option.track": "Track an order",
  "guided.option.refund": "Get a refund",
  "guided.option.return": "Return an item",
  "guided.option.exchange": "Exchange an item",
  "guided.option.cancel": "Cancel an order",
  "guided.option.change_address": "Change the address",
  "guided.option.question": "Ask a question",
  "guided.option.person": "Talk to a person",
  "guided.option.menu": "Back to the menu",
  "guided.option.retry": "Try again",

  "guided.verify":
    "To keep your orders private, please confirm your email address in the form. We will send you a code.",

  "guided.order.ask": "Which order is it? Pick one, or type its number.",
  "guided.order.label": "#{order} · {items}",
  "guided.order.moreItems": "{item} and {count} more",
  "guided.order.notFound": "There is no order with that number under your email address.",
  "guided.order.ambiguous": "More than one of your orders has that number.",
  "guided.order.none": "There are no orders under {email}. If you ordered with another address, a person can help.",
  "guided.order.partial": "One of our order systems is not answering, so some orders may be missing.",

  "guided.track.unpaid": "Order #{order} is waiting for payment.",
  "guided.track.paid": "Order #{order} is confirmed and has not shipped yet.",
  "guided.track.processing": "Order #{order} is being prepared.",
  "guided.track.shipped": "Order #{order} has shipped.",
  "guided.track.delivered": "Order #{order} has been delivered.",
  "guided.track.cancelled": "Order #{order} was cancelled.",
  "guided.track.returned": "Order #{order} was returned.",
  "guided.track.refunded": "Order #{order} was refunded.",
  "guided.track.unknown": "The status of order #{order} could not be confirmed. A person can check it for you.",
  "guided.track.deliveredOn": "Order #{order} was delivered on {date}.",
  "guided.track.expected": "It is expected on {date}.",
  "guided.track.overdue": "It was expected on {date}. A person can look into the delay.",

  "guided.edit.ask": "What would you like to change? For anything else, a person can help.",
  "guided.impossible.cancel": "An order can be cancelled only after payment and before we start to prepare it.",
  "guided.impossible.change_address":
    "The address can be changed only after payment and before we start to prepare the order.",
  "guided.impossible.return": "Items can be returned only once they have shipped.",
  "guided.impossible.exchange": "Items can be exchanged before we start to prepare the order, or once it has arrived.",
  "guided.cancel.instead": "Order #{order} has not shipped yet, so it can simply be cancelled.",

  "guided.address.ask": "Where should order #{order} go? Please use the form.",
  "guided.address.incomplete": "An address needs a street, a city and a country.",

  "guided.variant.ask": "What would you like in place of your {item}?",
  "guided.variant.none": "No other version of {item} is in stock. A person can look for another solution.",

  "guided.product.found": "{name}:\n\n{variants}",
  "guided.product.inStock": "- {variant}, in stock",
  "guided.product.soldOut": "- {variant}, sold out",
  "guided.product.partial": "Part of our catalogue is not answering, so some products may be missing.",

  "guided.items.ask": "Which items from order #{order} is this about?",
  "guided.items.only": "This is about {item}, from order #{order}.",
  "guided.items.none":
    "Nothing is left to refund, return or exchange on order #{order}. A person can take a second look.",

  "guided.reason.ask": "What is the reason?",
  "guided.reason.damaged": "Damaged or faulty",
  "guided.reason.wrong_item": "Wrong item",
  "guided.reason.not_received": "It never arrived",
  "guided.reason.changed_mind": "I changed my mind",
  "guided.reason.other": "Something else",

  "guided.proposal.check": "Please check the details and tap Confirm. Nothing happens until you do.",
  "guided.proposal.useButton": "A typed reply cannot confirm or decline a request. Please use the buttons on its card.",
  "guided.proposal.declined": "Nothing was changed.",
  "guided.proposal.denied": "{explanation} A person can take a second look.",
  "guided.proposal.notPossible": "That is not possible for order #{order} as it stands. A person can look at it.",
  "guided.proposal.personCanHelp": "A person can help you with this.",

  "guided.refundStatus.none": "No refund has been recorded for order #{order}.",
  "guided.refundStatus.succeeded": "A refund of {amount} was issued for order #{order}.",
  "guided.refundStatus.pending": "A refund of {amount} for order #{order} is being processed.",
  "guided.refundStatus.unknown": "A refund of {amount} for order #{order} has not been confirmed yet.",
  "guided.refundStatus.failed": "A refund of {amount} for order #{order} did not go through.",
  "guided.refundStatus.unclear": "The refunds on order #{order} could not be confirmed. A person can check them.",

  "guided.question.ask": "Type your question, and this menu will search our help articles.",
  "guided.question.found": "From our help article “{title}”:\n\n{excerpt}",
  "guided.question.noMatch": "No help article matches that. You can try other words, or talk to a person.",
};
