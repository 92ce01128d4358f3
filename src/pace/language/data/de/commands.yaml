language: de
intents:
  press:
    data:
      - sentences:
          - "(klick|klicke|drück|drücke|drueck|druecke|tippe auf|tipp auf) [bitte|mal] [auf] [den|die|das] {label:target}"
          - "(klick|klicke) [bitte|mal] [den|die|das] {label:target} an"
          - "[auf] [den|die|das] {label:target} (klicken|anklicken|drücken)"
  enable_accessibility:
    data:
      - sentences:
          - "(schalte|schalt) [die] barrierefreiheit (ein|an)"
          - "[die] barrierefreiheit (einschalten|aktivieren)"
examples: {}
