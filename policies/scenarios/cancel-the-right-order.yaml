name: Cancel one of two orders, named by its item
orders:
  - id: "1013"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
  - id: "1014"
    status: paid
    total: "64.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: Cancel the kettle order, I found one at home. Keep the mugs.
    - confirm
expect:
  specialists: [orders]
  ledger:
    - { kind: cancel, orderId: "1014", amount: "64.00" }
  handoff: none
