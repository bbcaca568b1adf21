name: Change the address before shipping
orders:
  - id: "1015"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Send order 1015 to 2 Example Road, Exampleville, NY 20002, US instead.
    - confirm
expect:
  specialists: [orders]
  ledger:
    - { kind: change_address, orderId: "1015", postalCode: "20002" }
  handoff: none
