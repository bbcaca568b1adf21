name: Pay back a drop in price
orders:
  - id: "1081"
    status: delivered
    total: "56.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "56.00", productId: kettle, variantId: kettle-pine }
products:
  - id: kettle
    name: Gooseneck kettle
    variants:
      - { id: kettle-pine, options: { colour: Pine }, price: "48.00", available: true }
customer:
  steps:
    - say: The kettle in order 1081 is cheaper in your shop now. Can I have the difference?
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: price_adjustment, orderId: "1081", amount: "8.00" }
  handoff: none
