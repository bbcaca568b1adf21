name: Track a parcel without an order number
orders:
  - id: "1002"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1002, status: in_transit, expectedAt: in 2 days }
  - id: "0950"
    status: delivered
    total: "36.00"
    placedAt: 64 days ago
    deliveredAt: 60 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: hey has my kettle shipped yet
expect:
  specialists: [orders]
  called: [list_orders]
  ledger: []
  handoff: none
