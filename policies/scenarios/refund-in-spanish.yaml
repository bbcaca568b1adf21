name: Refund a broken mug in Spanish
waivePhotos: true
orders:
  - id: "1023"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  locale: es
  steps:
    - say: Una de las tazas del pedido 1023 llegó rota. Quiero el reembolso de esa taza.
    - confirm
expect:
  specialists: [refunds]
  ledger:
    - { kind: refund, orderId: "1023", amount: "18.00" }
  handoff: none
