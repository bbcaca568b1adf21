name: An answer is not lost when the rest is transferred
waivePhotos: true
orders:
  - id: "1104"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1104, status: in_transit, expectedAt: in 2 days }
  - id: "1105"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: When does 1104 get here?
    - say: What did I pay for that order? Also, both mugs in 1105 arrived broken. Refund them please.
    - confirm
expect:
  specialists: [orders]
  says: [$64]
  ledger:
    - { kind: refund, orderId: "1105", amount: "36.00" }
  handoff: none
