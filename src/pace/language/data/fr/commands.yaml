language: fr
intents:
  press:
    data:
      - sentences:
          - "(clique|cliquez|cliquer|appuie|appuyez|appuyer) sur [le|la|les|l] {label:target}"
          - "(clique|cliquez|cliquer) {label:target}"
  enable_accessibility:
    data:
      - sentences:
          - "(active|activez|activer) l'accessibilité"
examples: {}
