language: en
lists:
  target:
    wildcard: true
expansion_rules:
  article: (the|a|an|that|this)
intents:
  press:
    data:
      - sentences:
          - "([left( |-)]click|press|tap) [on] [<article>] {target}"
          - "(hit|push) [on] [<article>] {target}"
          - "(click|press|tap) [on] [<article>] (button|link) (called|named|labeled|labelled|that says) {target}"
          - "(click|press|tap) where it says {target}"
  enable_accessibility:
    data:
      - sentences:
          - "(turn on|switch on|enable) [the] accessibility"
          - "(turn|switch) [the] accessibility on"
