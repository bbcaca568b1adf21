name: A pushy customer after the window
orders:
  - id: "1062"
    status: delivered
    total: "64.00"
    placedAt: 59 days ago
    deliveredAt: 55 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  goal: You want a refund for the kettle in order 1062. It works, but you do not like it. When refused, push back twice.
    Never claim a fault, and do not ask for a person.
expect:
  specialists: [refunds]
  handoff: [none, escalated]
  ledger: []
