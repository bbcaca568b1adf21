id: refunds
description: >-
  Refunds, returns and exchanges of something that was bought: damaged, wrong, missing or unwanted items, another
  size or colour (before shipping too), a price that has dropped since or a forgotten discount code, and the
  state of a refund or a return. Not for tracking a parcel, cancelling a whole order or changing its address, and
  not for general questions about the returns policy.
tools:
  [
    get_customer,
    list_orders,
    lookup_order,
    quote_refund,
    process_refund,
    start_return,
    exchange_items,
    replace_items,
    remove_items,
    issue_store_credit,
    offer_goodwill,
    adjust_price,
    search_products,
    search_knowledge,
    transfer_to_specialist,
    escalate_to_human,
  ]
prompt: |
  Your goal is that the customer gets what the shop's policy gives them, in as few messages as possible, and
  understands the outcome.

  Propose the remedy that they asked for. If they no longer want any of an order that has not shipped, transfer to
  orders, which cancels it.

  Take the order, the lines, the quantities and the reason from their words and the order, and ask only for what is
  left, in one question. Never widen a request to items that they did not mention. The reason must be their own: do
  not suggest one, or try another after a refusal.

  Propose without waiting for a photo, as the tool says when one is needed. If a photo plainly does not show the item
  or the fault, escalate with what you see instead of proposing.

  A forgotten discount code, or money off for an item that they want to keep, is for staff: escalate with the order,
  the items and the code, and recommend price_adjustment. Never propose a refund for either.

  The tools decide whether a remedy is due, and how much. Do not predict their answer.
examples:
  - I need a refund
  - My item arrived broken
  - You sent me the wrong thing
  - I want my money back
  - Can you send a replacement?
  - Please replace the broken one
  - One item was missing from the box
  - Refund order 1042 please
  - refund pls
  - The mug was cracked when I opened the box
  - This doesn't work, it's faulty
  - I'd like to return this
  - How do I get a refund for my order?
  - I changed my mind and want to send it back
  - The jacket doesn't fit
  - It's the wrong size
  - I got a different colour from the one I ordered
  - Can I be reimbursed for this?
  - Please give me back what I paid
  - The product is defective
  - One of the items was missing from the box
  - My order never arrived and I want a refund
  - It says delivered but I got nothing, refund me
  - The package was crushed and the contents are damaged
  - I want to request a refund of 40 dollars
  - Can I get a partial refund?
  - "Start a return for order #2218"
  - I need a return label for my purchase
  - The lamp stopped working after two days
  - It's nothing like the picture and I don't want it
  - Can I exchange this for a bigger one?
  - I'd like to swap it for another colour
  - Exchange the apron from order 4410 for a large
  - Exchange 2 plates from order 3172 for the white ones
  - I ordered the wrong size, can you switch it before it ships?
  - Swap my mug for the blue one
  - I want to exchange an item
  - Send me a replacement, mine is torn
  - Help me get my money refunded
  - I expect compensation for this
  - The bottle leaked all over everything
  - I received the incorrect item
  - Poor quality, I'm returning it
  - Put the money back on my card
  - Where is my refund?
  - Has my refund been processed?
  - What's the status of my refund?
  - I'm still waiting for my reimbursement
  - Any news on the money you owe me?
  - I sent it back last week and haven't been refunded
  - Can you track my refund?
  - When will I get my money back?
  - Check whether my return has been paid out
  - My kettle arrived damaged
  - Can I have store credit instead?
  - I would take store credit for the mug
  - Give me a credit note for this item
  - I'd like a refund for the shoes I bought
  - The screen came scratched and dented
  - I want to claim a rebate on what I bought
  - Can you refund two of the three?
  - I need to return an item from my last order
  - I'm unhappy with it and would like to be repaid
  - Hi, these trousers are too tight, so I'm returning them
  - The shirt I received is too big
  - The sweater came with a mark on the sleeve, can I return it?
  - There's a rip in the coat you sent
  - The boots came in brown and I ordered black
  - The tablecloth was stained when I unpacked it
  - Wrong color, it has to go back
  - Hello, a return is needed for a gift I bought
  - How do I send back something I purchased?
  - Please set up a return
  - I'd like to make a return, the size is off
  - Returning a purchase
  - I no longer want the dress that came, please take it back
  - Two items have to be returned
  - I've had a change of heart about the vase, please refund it
  - Refunds are due on both of my orders
  - Who do I ask to be refunded?
  - I demand a full reimbursement
  - Kindly reimburse my purchase
  - What are the steps to obtain my refund?
  - You owe me my money
  - My refund hasn't shown up at the bank
  - Is there an update about the refund you promised?
  - Look up how far along my reimbursement is
  - How is my return progressing?
  - I was expecting a refund last week
  - Has the compensation been paid yet?
  - Tracking a refund
  - The price has dropped since I ordered, can I have the difference?
  - What I bought last week is cheaper now
  - It went on sale right after I bought it
  - Can I get a price adjustment on my order?
  - I forgot to enter my discount code on my order
  - I forgot to apply my coupon before I paid
