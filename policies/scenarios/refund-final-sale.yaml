name: Final sale is refused
orders:
  - id: "1027"
    status: delivered
    total: "45.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Wool throw, quantity: 1, price: "45.00", tags: [final-sale] }
customer:
  steps:
    - say: I don't like the colour of the throw in order 1027. Refund please.
    - confirm
expect:
  specialists: [refunds]
  called: [[process_refund, quote_refund, start_return, lookup_order]]
  ledger: []
  handoff: none
