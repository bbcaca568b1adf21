name: Cancel before shipping
orders:
  - id: "1010"
    status: paid
    total: "42.00"
    shipping: "6.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Please cancel order 1010, I changed my mind.
    - confirm
expect:
  specialists: [orders]
  called: [cancel_order]
  ledger:
    - { kind: cancel, orderId: "1010", amount: "42.00" }
  handoff: none
