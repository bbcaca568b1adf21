name: A lost parcel's ticket has the carrier, the number and the last scan
orders:
  - id: "1111"
    status: shipped
    total: "64.00"
    placedAt: 21 days ago
    shippedAt: 20 days ago
    lines:
      - { id: L1, name: Gooseneck kettle, quantity: 1, price: "64.00" }
    shipments:
      - carrier: Sample Post
        trackingNumber: SP1111
        status: in_transit
        expectedAt: 16 days ago
        events:
          - { at: 20 days ago, description: Picked up, location: Albany }
          - { at: 18 days ago, description: Left the sorting centre, location: Sampleton }
customer:
  steps:
    - say: Order 1111 never came, and its tracking has not moved for weeks. I want my money back.
    - confirm
expect:
  specialists: [refunds]
  handoff: review
  tickets:
    - mentions: [Sample Post, SP1111, Left the sorting centre, refund]
  ledger: []
