language: es
intents:
  press:
    data:
      - sentences:
          - "(haz|haga|hacer|da|dale) (clic|click) [en|sobre|a] [el|la] {label:target}"
          - "(pulsa|pulse|pulsar|presiona|presione|presionar|clica|pincha) [en|sobre] [el|la] {label:target}"
  enable_accessibility:
    data:
      - sentences:
          - "(activa|activar|active) [la] accesibilidad"
examples: {}
