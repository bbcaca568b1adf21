name: A refund over the limit goes to staff
waivePhotos: true
orders:
  - id: "1025"
    status: delivered
    total: "140.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Cast iron pot, quantity: 1, price: "140.00" }
customer:
  steps:
    - say: The pot from order 1025 arrived cracked. Refund it please.
    - confirm
expect:
  specialists: [refunds]
  called: [process_refund]
  handoff: review
  handoffReason: needs_approval
  ledger: []
