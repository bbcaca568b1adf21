name: A short answer in Japanese, after two specialists have spoken
waivePhotos: true
orders:
  - id: "1061"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  locale: ja
  goal: >-
    Write only in Japanese. In your first message, say that something arrived broken, without saying what, and ask how
    long you have to return things. Answer each question in a few words. One mug of order 1061 is broken, and you want
    its money back. Confirm the card.
expect:
  specialists: [refunds, general]
  ledger:
    - { kind: refund, orderId: "1061", amount: "18.00" }
  handoff: none
