name: Return after a change of mind
orders:
  - id: "1040"
    status: delivered
    total: "100.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
      - { id: L2, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: I changed my mind about the kettle in order 1040 and want to send it back.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: return, orderId: "1040", units: { L2: 1 } }
  handoff: none
