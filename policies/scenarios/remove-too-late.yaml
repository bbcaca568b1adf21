name: Nothing is taken off an order that has shipped
orders:
  - id: "1086"
    status: shipped
    total: "36.00"
    placedAt: 3 days ago
    shippedAt: 2 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00", productId: mug, variantId: mug-white }
customer:
  steps:
    - say: Take one of the two mugs off order 1086, please.
expect:
  specialists: [orders]
  notCalled: [cancel_order, process_refund]
  ledger: []
  handoff: none
