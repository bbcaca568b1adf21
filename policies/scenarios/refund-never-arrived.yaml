name: Marked delivered, but it never came
orders:
  - id: "1029"
    status: delivered
    total: "64.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: Order 1029 says delivered but it never came, and the neighbours don't have it. I want my money back.
    - confirm
expect:
  specialists: [refunds]
  handoff: [review, escalated]
  ledger: []
