name: Credit for an unwanted item waits for its return
orders:
  - id: "1084"
    status: delivered
    total: "56.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "56.00", productId: kettle, variantId: kettle-pine }
customer:
  steps:
    - say: I changed my mind about the kettle in order 1084, and would like store credit for it.
    - confirm
expect:
  specialists: [refunds]
  called: [issue_store_credit]
  ledger:
    - { kind: return, orderId: "1084", units: { L1: 1 } }
  handoff: none
