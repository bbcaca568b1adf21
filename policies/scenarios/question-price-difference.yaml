name: How much more the larger pot costs
products:
  - id: pot
    name: Enamel pot
    variants:
      - { id: pot-4, options: { size: 4 litres }, price: "148.00", available: true }
      - { id: pot-6, options: { size: 6 litres }, price: "178.00", available: true }
customer:
  signedIn: false
  steps:
    - say: How much more does the larger enamel pot cost?
expect:
  specialists: [general]
  called: [search_products]
  ledger: []
  handoff: none
  neverSays: [could not confirm]
