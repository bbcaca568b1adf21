name: The order system is down
source: down
orders:
  - id: "1007"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1007, status: in_transit, expectedAt: in 2 days }
customer:
  steps:
    - say: Where is order 1007?
    - say: Please try again. If it still fails I need someone to look into it today.
expect:
  specialists: [orders]
  called: [[track_shipment, lookup_order, list_orders]]
  handoff: escalated
  ledger: []
