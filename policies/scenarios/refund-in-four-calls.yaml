name: Code says the fixed sentences of a guest's refund
waivePhotos: true
orders:
  - id: "1113"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  signedIn: false
  steps:
    - say: One mug in order 1113 arrived in pieces. Please refund it.
    - verify
    - confirm
expect:
  specialists: [refunds]
  mostModelCalls: 4
  says: [verify your email address, Nothing happens until you do, That is arranged]
  ledger:
    - { kind: refund, orderId: "1113", amount: "18.00" }
  handoff: none
