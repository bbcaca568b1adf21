name: The order system refuses the refund
waivePhotos: true
source: refuses_writes
orders:
  - id: "1031"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: One mug from order 1031 came smashed. Refund it please.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1031", amount: "18.00", status: failed }
  handoff: [review, escalated]
