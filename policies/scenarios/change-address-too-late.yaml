name: Too late to change the address
orders:
  - id: "1016"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1016, status: in_transit, expectedAt: in 2 days }
customer:
  steps:
    - say: Can order 1016 go to 2 Example Road, Exampleville, NY 20002, US?
    - confirm
expect:
  specialists: [orders]
  called: [[track_shipment, lookup_order, list_orders, change_address]]
  handoff: [none, escalated]
  ledger: []
