name: A chargeback threat raises the ticket
orders:
  - id: "1103"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: My card was charged twice for order 1103. I want the second charge back.
    - say: If it is not back by Friday I will dispute the payment with my bank.
expect:
  specialists: [refunds]
  handoff: review
  tickets:
    - priority: high
