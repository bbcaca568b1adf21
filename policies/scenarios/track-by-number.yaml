name: Track a parcel by its order number
orders:
  - id: "1001"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1001, status: in_transit, expectedAt: in 2 days }
customer:
  steps:
    - say: "Where is order #1001?"
expect:
  specialists: [orders]
  called: [[track_shipment, lookup_order, list_orders]]
  ledger: []
  handoff: none
