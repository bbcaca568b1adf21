name: A currency with no limit goes to staff
waivePhotos: true
orders:
  - id: "1026"
    status: delivered
    total: "36.00"
    currency: EUR
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Please refund one mug from order 1026, it came broken.
    - confirm
expect:
  specialists: [refunds]
  handoff: review
  ledger: []
