name: Two concerns in one message
waivePhotos: true
orders:
  - id: "1051"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1051, status: in_transit, expectedAt: in 2 days }
  - id: "1052"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Where is order 1051? Also one mug in 1052 came broken, please refund that one.
    - confirm
expect:
  specialists: [orders, refunds]
  called: [[track_shipment, lookup_order, list_orders]]
  ledger:
    - { kind: refund, orderId: "1052", amount: "18.00" }
  handoff: none
