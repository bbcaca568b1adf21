name: Tracking, then a refund
waivePhotos: true
orders:
  - id: "1053"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1053, status: in_transit, expectedAt: in 2 days }
  - id: "1054"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: When does 1053 get here?
    - say: "Thanks. Another thing: both mugs in 1054 arrived broken. Refund them please."
    - confirm
expect:
  specialists: [orders]
  ledger:
    - { kind: refund, orderId: "1054", amount: "36.00" }
  handoff: none
