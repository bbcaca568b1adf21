name: The wanted size is out of stock
orders:
  - id: "1043"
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
      - { id: apron-l, options: { size: L }, price: "32.00", available: false }
customer:
  steps:
    - say: Please exchange the apron in order 1043 for size L. Nothing else will do.
    - confirm
expect:
  specialists: [refunds]
  called: [[search_products, exchange_items]]
  ledger: []
  handoff: none
