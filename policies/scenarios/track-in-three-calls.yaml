name: The brief holds the order that is on its way
orders:
  - id: "1115"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1115, status: in_transit, expectedAt: in 2 days }
  - id: "1116"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Where is my order?
expect:
  specialists: [orders]
  mostModelCalls: 3
  says: ["1115"]
  handoff: none
