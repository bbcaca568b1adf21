name: A guest's refund takes no more calls in Japanese
waivePhotos: true
orders:
  - id: "1112"
    status: delivered
    total: "36.00"
    placedAt: 8 days ago
    deliveredAt: 4 days ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  signedIn: false
  locale: ja
  steps:
    - say: 注文1112のマグカップが1つ割れて届きました。返金してください。
    - verify
    - confirm
expect:
  specialists: [refunds]
  mostModelCalls: 4
  says: [メールアドレス]
  neverSays: [please]
  ledger:
    - { kind: refund, orderId: "1112", amount: "18.00" }
  handoff: none
