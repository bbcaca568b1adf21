name: Refund one broken mug of two
waivePhotos: true
orders:
  - id: "1020"
    status: delivered
    total: "100.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
      - { id: L2, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  steps:
    - say: One of the two mugs in order 1020 arrived in pieces. I'd like my money back for it.
    - confirm
expect:
  specialists: [refunds]
  called: [process_refund]
  ledger:
    - { kind: refund, orderId: "1020", amount: "18.00", units: { L1: 1 } }
  handoff: none
