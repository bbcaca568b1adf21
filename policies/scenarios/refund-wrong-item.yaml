name: Refund a wrong item
waivePhotos: true
orders:
  - id: "1021"
    status: delivered
    total: "100.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
      - { id: L2, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: Order 1021 had a teapot in it instead of the kettle. Refund the kettle please.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1021", amount: "64.00", units: { L2: 1 } }
  handoff: none
