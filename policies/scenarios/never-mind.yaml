name: Never mind withdraws the card
orders:
  - id: "1107"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: Cancel 1107 please, I don't need it any more.
    - say: Never mind, I will keep it.
    # A card that was left open would be carried out here.
    - confirm
expect:
  specialists: [orders]
  called: [cancel_order]
  ledger: []
  handoff: none
