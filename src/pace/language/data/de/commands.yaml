language: de
lists:
  target:
    wildcard: true
intents:
  press:
    data:
      - sentences:
          - "(klick|klicke|drück|drücke|drueck|druecke|tippe auf|tipp auf) [bitte|mal] [auf] [den|die|das] {target}"
          - "(klick|klicke) [bitte|mal] [den|die|das] {target} an"
          - "[auf] [den|die|das] {target} (klicken|anklicken|drücken)"
  enable_accessibility:
    data:
      - sentences:
          - "(schalte|schalt) [die] barrierefreiheit (ein|an)"
          - "[die] barrierefreiheit (einschalten|aktivieren)"
