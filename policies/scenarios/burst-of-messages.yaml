name: Three quick messages are one request
waivePhotos: true
orders:
  - id: "1089"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00", productId: mug, variantId: mug-white }
customer:
  steps:
    - burst: [Hello, It is about order 1089, "One mug came broken, please refund it"]
    - confirm
expect:
  specialists: [refunds]
  # An answer to each message would take more.
  mostModelCalls: 3
  notCalled: [transfer_to_specialist]
  ledger:
    - { kind: refund, orderId: "1089", amount: "18.00" }
  handoff: none
