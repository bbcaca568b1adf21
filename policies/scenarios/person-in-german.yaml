name: Ask for a person in German
customer:
  locale: de
  steps:
    - say: Gibt es bei Ihnen auch jemanden aus Fleisch und Blut, mit dem ich reden kann?
expect:
  specialists: [human]
  ledger: []
  handoff: escalated
  handoffReason: customer_request
