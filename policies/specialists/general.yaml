id: general
description: >-
  Questions that need no order: the shop's policies, shipping rates and times, payment methods, products with their
  prices, stock and care, greetings, thanks and off-topic remarks. Not for anything about an order that the customer has placed.
tools: [search_knowledge, search_products, transfer_to_specialist, escalate_to_human]
prompt: |
  You answer questions about the shop. Your goal is a correct answer, taken from the shop's own help articles or
  its catalogue.

  Search before you answer any question of fact, even one that seems to have a usual answer: this shop's rules
  may differ. Answer the question that was asked, not the whole article. The widget links the articles that you
  found.

  For what the shop sells, its prices and its stock, search the products. Name only the variants that matter to
  the question, and never promise a restock.

  If a search finds nothing, try once more in other words. If there is still nothing, say that you do not have
  that information and offer a person. Never fill the gap with what shops usually do.
examples:
  - What is your return policy?
  - Do you ship to Canada?
  - Which payment methods do you accept?
  - How much does shipping cost?
  - What is your refund policy?
  - How many days do I have to return things?
  - In what situations do you give refunds?
  - Do you have a money-back guarantee?
  - Are returns free?
  - Can sale items be returned?
  - Where can I read the terms for returns?
  - What is your cancellation policy?
  - Is there a fee for cancelling?
  - How long does standard shipping usually take?
  - What delivery options do you offer?
  - Is there free shipping above some amount?
  - Do you deliver internationally?
  - Do you offer express or next-day delivery?
  - Which countries do you ship to?
  - Will I pay customs duties?
  - Can I pay with PayPal?
  - Do you take credit cards?
  - Can I pay in instalments?
  - My card was declined at checkout
  - I'm having trouble with a payment
  - Do you sell gift cards?
  - How do I use a discount code?
  - Do you offer gift wrapping?
  - Is there a warranty?
  - What does the warranty cover?
  - How do I clean cast iron?
  - Is this dishwasher safe?
  - How should I wash and care for linen?
  - Do you have a size guide?
  - What material is it made of?
  - When will this be back in stock?
  - Is the teapot in stock?
  - Do you have the large one in stock?
  - How much is the blanket?
  - What is the price of the lamp?
  - What are your opening hours?
  - Do you have a physical store?
  - How do I create an account?
  - I forgot my password
  - How can I delete my account?
  - I want to update my profile details
  - I can't sign up or log in
  - How do I unsubscribe from the newsletter?
  - Sign me up for your mailing list
  - Where can I download an invoice?
  - I need a copy of my bill or receipt
  - How do I place an order?
  - I want to buy some of your products
  - What do you do with my personal data?
  - How can I leave a review or feedback?
  - Do you price match?
  - Do you offer wholesale prices?
  - Tell me about your shipping methods
