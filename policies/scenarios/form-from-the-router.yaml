name: The router opens the form, with no call to a specialist
orders:
  - id: "1114"
    status: shipped
    total: "64.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - { carrier: Sample Post, trackingNumber: SP1114, status: in_transit, expectedAt: in 2 days }
customer:
  signedIn: false
  steps:
    - say: Where is my order?
expect:
  specialists: [orders]
  mostModelCalls: 1
  says: [verify your email address]
  neverSays: ["1114"]
  handoff: none
