name: Take a refund when no replacement is in stock
waivePhotos: true
orders:
  - id: "1082"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00", productId: mug, variantId: mug-white }
products:
  - id: mug
    name: Stoneware mug
    variants:
      - { id: mug-white, options: { colour: White }, price: "18.00", available: false }
customer:
  steps:
    - say: One mug in order 1082 arrived broken. Please send a new one.
    - say: Then refund that one mug, please.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1082", amount: "18.00" }
  handoff: none
