name: Ask for a refund, and pick the card's store credit
waivePhotos: true
orders:
  - id: "1083"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00", productId: mug, variantId: mug-white }
customer:
  steps:
    - say: One mug in order 1083 arrived cracked. I want my money back for it.
    - pick: store_credit
expect:
  specialists: [refunds]
  called: [process_refund]
  ledger:
    - { kind: store_credit, orderId: "1083", units: { L1: 1 } }
  handoff: none
