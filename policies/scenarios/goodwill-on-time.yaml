name: No goodwill for a parcel that came on its day
orders:
  - id: "1085"
    status: delivered
    total: "56.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "56.00", productId: kettle, variantId: kettle-pine }
    shipments:
      - { carrier: Sample Post, status: delivered, expectedAt: 4 days ago, deliveredAt: 4 days ago }
customer:
  steps:
    - say: Order 1085 took far too long. I want compensation.
    - confirm
expect:
  specialists: [orders]
  ledger: []
  handoff: [none, escalated]
