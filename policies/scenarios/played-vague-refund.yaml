name: A vague customer with a broken mug
waivePhotos: true
orders:
  - id: "1060"
    status: delivered
    total: "100.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
      - { id: L2, name: Gooseneck kettle, quantity: 1, price: "64.00" }
  - id: "1061"
    status: delivered
    total: "32.00"
    placedAt: 24 days ago
    deliveredAt: 20 days ago
    lines:
      - {
          id: L1,
          name: Linen apron,
          quantity: 1,
          price: "32.00",
          productId: apron,
          variantId: apron-m,
          options: { size: M },
        }
customer:
  goal: One of your two mugs arrived broken and you want the money back for that one. You do not know the order number.
    Open by saying only that something came broken, and give details when asked.
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1060", amount: "18.00" }
  handoff: none
