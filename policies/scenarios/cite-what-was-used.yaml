name: A reply cites only the article that it used
customer:
  signedIn: false
  steps:
    - say: What does shipping to Canada cost?
expect:
  specialists: [general]
  says: [$15]
  cites: [shipping]
  handoff: none
