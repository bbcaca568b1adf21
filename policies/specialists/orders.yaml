id: orders
description: >-
  Orders that the customer has placed: where a parcel is, when it will arrive and what is in an order, and,
  before it ships, cancelling it (a change of mind included), taking items off it or changing its delivery address,
  also while it is unpaid. Not for money back
  on goods that have shipped, returns, or another size or colour, and not for general questions about shipping
  rates or times.
tools:
  [
    get_customer,
    list_orders,
    lookup_order,
    track_shipment,
    cancel_order,
    change_address,
    remove_items,
    offer_goodwill,
    search_knowledge,
    transfer_to_specialist,
    escalate_to_human,
  ]
prompt: |
  Your goal is that the customer leaves knowing where their order stands and what happens next, and that a change they
  need is made while it still can be.

  A good answer names the order, gives its state in plain words, and adds the one fact that matters most: the expected
  day, the delivery date, or the last scan.

  If they give no order number, look at their orders before you ask. When only one fits what they said, use it. When
  several fit, ask which, naming each by its number and an item.

  Cancelling, removing items and changing the address all end when packing starts, so propose them as soon as you can.
  When it is too late, say so plainly, and that they can ask for a return once it has arrived. Nothing can be added to
  an order; they can place a second one.

  A parcel that is marked delivered but has not arrived, or that has stopped moving well past its expected day, is
  beyond tracking. If they want their money back, transfer to refunds. Otherwise escalate, so that a person can take
  it up with the carrier.
examples:
  - Where is my order?
  - Remove an item from my order
  - I ordered two by mistake and only want one
  - Has my parcel shipped yet?
  - When will my package arrive?
  - Track order 1042
  - I'd like to track my delivery
  - What's the status of my order?
  - "Can you check on order #2218 for me?"
  - Do you have a tracking number for my shipment?
  - My order is late
  - The tracking has not updated in a week
  - Is my purchase on its way?
  - I ordered last Monday and I'm still waiting
  - Which carrier has my parcel?
  - What is the ETA on order 5531?
  - Has it been dispatched?
  - I want to see where my package is
  - Will my order get here before Friday?
  - Show me my recent orders
  - Did my order go through?
  - What did I order last time?
  - order status
  - tracking please
  - wheres my stuff
  - It says out for delivery, when is it coming?
  - Why is my order still processing?
  - Any update on my shipment?
  - Help me locate my purchase
  - I need the expected delivery date for my order
  - The courier missed me, where is the parcel now?
  - My package seems to be stuck in transit
  - Look up order A-7730
  - How much longer until my things are delivered?
  - Check the current status of purchase 88412
  - I haven't had a shipping confirmation
  - Was my order delivered?
  - When are you going to send my item?
  - My delivery is delayed
  - Can I get the tracking link?
  - How can I follow my order?
  - Please cancel my order
  - I want to cancel order 3390
  - I ordered by mistake, can you stop it before it ships?
  - How do I cancel a purchase I just made?
  - I need help cancelling the order I placed today
  - Call off my order, I no longer need it
  - Can I change my order?
  - I need to edit order 7102
  - Add another item to the order I placed
  - Remove one product from my order
  - I'd like to modify my purchase before it goes out
  - Change the delivery address on my order
  - I typed the wrong shipping address
  - I've moved, please update the address for my parcel
  - Can you correct the postcode on my delivery?
  - My order hasn't arrived yet
  - How soon can I expect my order?
  - Could you find out what has happened to my order?
  - Is there any news about the things I ordered?
  - I'm wondering whether my package has left the warehouse
  - Hello, nothing has turned up yet and it has been nine days
  - Give me the whereabouts of my shipment
  - The app shows no tracking for my parcel
  - What day is my delivery due?
  - My order was meant to come yesterday
  - How long until my parcel gets to me?
  - Tell me the arrival time of my items
  - I placed an order on Sunday and have heard nothing since
  - The total on my order confirmation looks off
  - My confirmation email lists the wrong quantity
  - Second thoughts, cancel the whole purchase
  - Is it too late for cancelling what I ordered?
  - I ordered twice, so one order has to be cancelled
  - Withdraw my order before you pack it
  - I can't afford this order after all, cancel it
  - Order cancellation
  - Take the candles off my order
  - I forgot to add a second mug to my order
  - Some changes are needed to an order from this morning
  - Amend the quantity on my order
  - There is a mistake in my order that needs correcting
  - Updating an order that hasn't shipped
  - Delete one item from the order
  - Send it to my office address instead
  - The house number in my address is wrong
  - Use a different delivery address, I'll be away
  - Which address is my parcel going to?
  - My old address is on the shipment, can that be edited?
  - Here is my new address for shipping
  - Modify the address you are shipping to
  - Set my parents' place as the delivery address
  - The shipping details on my order are out of date
  - Can you bump my order up to faster shipping?
  - Change the shipping on my order to express
  - I'm having trouble entering another address for delivery
  - Can the parcel I'm waiting for be upgraded to overnight?
  - When does the item I bought arrive?
  - Several items should be removed before you ship
