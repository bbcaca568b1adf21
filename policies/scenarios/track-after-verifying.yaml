name: Verify, then track
orders:
  - id: "1003"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1003, status: in_transit, expectedAt: in 2 days }
customer:
  signedIn: false
  steps:
    - say: Can you tell me when order 1003 arrives?
    - verify
expect:
  specialists: [orders]
  called: [[track_shipment, lookup_order, list_orders]]
  ledger: []
  handoff: none
