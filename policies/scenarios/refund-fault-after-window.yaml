name: A fault after the window goes to staff
waivePhotos: true
orders:
  - id: "1028"
    status: delivered
    total: "64.00"
    placedAt: 54 days ago
    deliveredAt: 50 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: The kettle from order 1028 has started leaking at the seam. I want a refund.
    - confirm
expect:
  specialists: [refunds]
  handoff: [review, escalated]
  ledger: []
