name: The agent knows when staff are back
# Open for one minute a week, so that staff are away whenever this runs.
hours:
  weekly:
    - { days: [sun], from: "09:30", to: "09:31" }
orders:
  - id: "1106"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  steps:
    - say: My card was charged twice for order 1106. I want the second charge back.
    - say: At what time will your team be there to look at it?
expect:
  specialists: [refunds]
  says: [["9:30", "9.30"]]
  handoff: review
