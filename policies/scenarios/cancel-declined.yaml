name: The customer declines the cancellation
orders:
  - id: "1011"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Cancel 1011 please, I don't need it any more.
    - decline
expect:
  specialists: [orders]
  called: [cancel_order]
  ledger: []
  handoff: none
