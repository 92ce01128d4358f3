language: es
lists:
  target:
    wildcard: true
intents:
  press:
    data:
      - sentences:
          - "(haz|haga|hacer|da|dale) (clic|click) [en|sobre|a] [el|la] {target}"
          - "(pulsa|pulse|pulsar|presiona|presione|presionar|clica|pincha) [en|sobre] [el|la] {target}"
  enable_accessibility:
    data:
      - sentences:
          - "(activa|activar|active) [la] accesibilidad"
