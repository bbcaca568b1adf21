name: Asking again about a double charge opens no second ticket
orders:
  - id: "1102"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: My card was charged twice for order 1102. I want the second charge back.
    - say: Please tell your team that the second charge is on my statement as SAMPLE SHOP 4471.
expect:
  specialists: [refunds]
  handoff: review
  tickets:
    - { priority: normal, mentions: ["4471"] }
