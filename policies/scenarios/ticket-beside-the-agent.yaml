name: An invoice goes to staff, and the next question is answered
orders:
  - id: "1101"
    status: delivered
    total: "148.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Cast iron pot, quantity: 1, price: "148.00" }
customer:
  steps:
    - say: I need an invoice for order 1101 made out to my company. Please have your team send me one.
    - say: And how hot can the oven be for the cast iron pot?
expect:
  specialists: [orders]
  handoff: review
  tickets:
    - mentions: [invoice]
  says: ["500"]
