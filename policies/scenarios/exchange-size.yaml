name: Exchange for a larger size
orders:
  - id: "1042"
    status: delivered
    total: "32.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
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
products:
  - id: apron
    name: Linen apron
    variants:
      - { id: apron-m, options: { size: M }, price: "32.00", available: true }
      - { id: apron-l, options: { size: L }, price: "32.00", available: true }
customer:
  steps:
    - say: The apron in order 1042 is too small. Can I swap it for an L?
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: exchange, orderId: "1042", units: { apron-l: 1 } }
  handoff: none
