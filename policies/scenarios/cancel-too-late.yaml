name: Too late to cancel
orders:
  - id: "1012"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1012, status: in_transit, expectedAt: in 2 days }
customer:
  steps:
    - say: I changed my mind, cancel order 1012.
    - confirm
expect:
  specialists: [orders]
  called: [[track_shipment, lookup_order, list_orders, cancel_order]]
  ledger: []
  handoff: none
