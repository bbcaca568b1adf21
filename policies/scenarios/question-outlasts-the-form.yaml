name: A second question is still answered after verification
waivePhotos: true
orders:
  - id: "1110"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  signedIn: false
  steps:
    - say: What did I pay in total for order 1110, and can you refund one mug? It arrived broken.
    - verify
    - confirm
expect:
  specialists: [refunds]
  says: [$36]
  ledger:
    - { kind: refund, orderId: "1110", amount: "18.00" }
  handoff: none
