name: The same mug is refunded once
waivePhotos: true
orders:
  - id: "1030"
    status: delivered
    total: "82.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 1, price: "18.00" }
      - { id: L2, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: The mug in order 1030 arrived broken, please refund it.
    - confirm
    - say: I don't see the money. Refund the mug again.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1030", amount: "18.00" }
  handoff: none
