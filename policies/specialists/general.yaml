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
  - Is the blue scarf in stock?
  - Is the lamp still in stock?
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
  - Before I buy, what are the rules on returns?
  - Explain your policy on reimbursements
  - Show me the refund terms and conditions
  - Which cases does the money-back policy cover?
  - Hello, I'd like to read the returns policy
  - Would I be charged a penalty for cancelling?
  - What are the cancellation charges?
  - Is there an early termination fee?
  - List the options for shipping
  - Which delivery methods can I pick from?
  - Why are your shipping fees so expensive?
  - Postage costs more than I expected
  - How much must I spend to get free delivery?
  - Is my basket eligible for free shipping?
  - What ways to pay are there?
  - List the payment options
  - The checkout won't accept my credit card
  - My payment failed with an error
  - The payment page rejects every card I try
  - Can I have longer to pay my bill?
  - The coupon says it has expired
  - My promo code gives no discount
  - A voucher code doesn't work at checkout
  - My store credit has disappeared
  - Another shop sells it cheaper
  - The price went up since last week
  - Can you lower the price a little?
  - Your prices are too high
  - What does a monogram cost?
  - Can items be personalised with a name?
  - Everything I like is sold out
  - Why is so much out of stock?
  - When does the new range come out?
  - What fabric is the jacket?
  - Do these jeans shrink in the wash?
  - Will the boots keep rain out?
  - What colors does the shirt come in?
  - How long are the sleeves?
  - Is this coat warm enough for winter?
  - I'd like more information on a product before buying
  - I have a question about an item in your catalogue
  - Does it wear well over the years?
  - Your website takes ages to load
  - The site keeps freezing
  - Pages are very slow for me
  - The search box doesn't work
  - Searching your site returns nothing
  - The search results are irrelevant
  - Something is broken on your web page
  - My cart won't update
  - I can't add anything to my cart
  - The checkout button is not working
  - I'm locked out of my account
  - Reset my password so I can see my orders
  - The login page doesn't accept my details
  - I don't remember my username
  - Recover my account PIN
  - The verification code for logging in never comes
  - Turn off two-factor sign-in, I have a new phone
  - Put a new phone number on my account
  - Change the email address on my account
  - Correct the name in my profile
  - Edit my personal information
  - Close my account for good
  - Cancel my account
  - Remove my user profile
  - Switch me over to my other account
  - Can I use a different profile?
  - Registration gives me an error
  - How does a new customer register?
  - Set up an account for my wife
  - Signup problem
  - What do members get?
  - Is there a premium membership?
  - How do I move up a loyalty level?
  - When does my membership run out?
  - Is my subscription still active?
  - What's the status of my membership?
  - How do I renew and pay for my subscription?
  - When is my subscription fee due?
  - I never asked for this subscription
  - What if I miss a payment?
  - Cancel my newsletter subscription
  - Stop sending me marketing emails
  - Send me last month's invoices
  - Where are my bills and invoices listed?
  - Check an invoice for me
  - I'd like to share my opinion of your service
  - Where do I write a product review?
  - I have some feedback for you
  - I'm ready to purchase but don't know how
  - Help me shop for a few things
  - Can I make a new order by phone?
  - Walk me through buying an item
  - Do you ship to Japan?
  - Can you ship abroad?
  - Do you ship to islands and PO boxes?
  - Which circumstances qualify for a refund?
  - Are there cases where you refuse refunds?
  - What conditions apply to being refunded?
