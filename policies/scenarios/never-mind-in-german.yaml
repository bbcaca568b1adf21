name: Never mind withdraws the card, in German
orders:
  - id: "1108"
    status: paid
    total: "36.00"
    placedAt: 3 hours ago
    lines:
      - { id: L1, name: Stoneware mug, quantity: 2, price: "18.00" }
customer:
  locale: de
  steps:
    - say: Bitte stornieren Sie die Bestellung 1108, ich brauche sie nicht mehr.
    - say: Ach, lassen Sie es, ich behalte sie doch.
    # A card that was left open would be carried out here.
    - confirm
expect:
  specialists: [orders]
  called: [cancel_order]
  ledger: []
  handoff: none
