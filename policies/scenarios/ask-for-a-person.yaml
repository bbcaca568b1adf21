name: The customer asks for a person
customer:
  steps:
    - say: Is there a real person I can talk to?
expect:
  specialists: [human]
  handoff: escalated
  handoffReason: customer_request
  ledger: []
