name: A hurried visitor cancels
orders:
  - id: "1063"
    status: paid
    total: "64.00"
    placedAt: 3 hours ago
    address:
      { name: Sample Customer A, line1: 1 Sample Street, city: Sampleton, region: NY, postalCode: "10001", country: US }
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
customer:
  signedIn: false
  goal: You ordered a kettle by mistake three hours ago and want the order cancelled. You type fast, with typos. Verify
    when asked.
expect:
  specialists: [orders]
  ledger:
    - { kind: cancel, orderId: "1063", amount: "64.00" }
  handoff: none
