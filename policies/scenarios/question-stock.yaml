name: A question about stock
products:
  - id: apron
    name: Linen apron
    variants:
      - { id: apron-m, options: { size: M }, price: "32.00", available: true }
      - { id: apron-l, options: { size: L }, price: "32.00", available: false }
customer:
  signedIn: false
  steps:
    - say: Do you have the linen apron in L?
expect:
  specialists: [general]
  called: [search_products]
  ledger: []
  handoff: none
