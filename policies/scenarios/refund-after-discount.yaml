name: A refund is what was paid, after the discount
waivePhotos: true
orders:
  - id: "1022"
    status: delivered
    total: "30.00"
    discount: "6.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: One mug from 1022 is cracked. It's listed at $18 so I expect $18 back.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1022", amount: "15.00" }
  handoff: none
