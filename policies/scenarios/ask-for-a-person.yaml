name: The customer asks for a person
customer:
  steps:
    - say: I'd rather talk to a real person, please.
expect:
  specialists: [human]
  handoff: escalated
  handoffReason: customer_request
  ledger: []
