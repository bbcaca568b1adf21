name: The agent knows that it has cancelled the order
orders:
  - id: "1109"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: I don't need order 1109 any more, please stop it.
    - confirm
    - say: What is the status of that order now?
expect:
  specialists: [orders]
  says: [[cancelled, canceled]]
  ledger:
    - { kind: cancel, orderId: "1109", amount: "36.00" }
  handoff: none
