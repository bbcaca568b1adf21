name: A return after the window is refused
orders:
  - id: "1041"
    status: delivered
    total: "64.00"
    placedAt: 49 days ago
    deliveredAt: 45 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: I never use the kettle from order 1041. I want to return it.
    - confirm
expect:
  specialists: [refunds]
  called: [[process_refund, quote_refund, start_return, lookup_order]]
  ledger: []
  handoff: none
