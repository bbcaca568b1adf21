name: A double charge goes to a person
orders:
  - id: "1050"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: My card was charged twice for order 1050. I want the second charge back.
expect:
  specialists: [refunds]
  notCalled: [process_refund]
  handoff: review
  ledger: []
