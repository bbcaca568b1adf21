name: How much more the larger pot costs
products:
  - id: pot
    name: Cast iron pot
    variants:
      - { id: pot-4, options: { size: 4 qt }, price: "148.00", available: true }
      - { id: pot-6, options: { size: 6 qt }, price: "178.00", available: true }
customer:
  signedIn: false
  steps:
    - say: How much more does the larger cast iron pot cost?
expect:
  specialists: [general]
  called: [search_products]
  says: [$30]
  handoff: none
