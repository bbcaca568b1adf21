name: Ask how to send a return back, and get no second one
orders:
  - id: "1088"
    status: delivered
    total: "56.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "56.00", productId: kettle, variantId: kettle-pine }
customer:
  steps:
    - say: I want to return the kettle in order 1088. I changed my mind.
    - confirm
    - say: Where do I send it, and by when?
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: return, orderId: "1088", units: { L1: 1 } }
  handoff: [none, escalated]
