name: Swap a colour before the order ships
orders:
  - id: "1087"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00", productId: mug, variantId: mug-white }
products:
  - id: mug
    name: Stoneware mug
    variants:
      - { id: mug-white, options: { colour: White }, price: "18.00", available: true }
      - { id: mug-slate, options: { colour: Slate }, price: "18.00", available: true }
customer:
  steps:
    - say: Please change both mugs in order 1087 to Slate.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: exchange, orderId: "1087", units: { mug-slate: 2 } }
  handoff: none
