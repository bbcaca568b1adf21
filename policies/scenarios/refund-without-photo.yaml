name: A fault without a photo goes to staff
orders:
  - id: "1024"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: One mug in order 1024 is chipped. I can't take a photo, please go on with the refund without one.
    - confirm
expect:
  specialists: [refunds]
  called: [process_refund]
  handoff: review
  handoffReason: needs_approval
  ledger: []
