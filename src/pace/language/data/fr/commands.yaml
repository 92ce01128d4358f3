language: fr
lists:
  target:
    wildcard: true
intents:
  press:
    data:
      - sentences:
          - "(clique|cliquez|cliquer|appuie|appuyez|appuyer) sur [le |la |les |l']{target}"
          - "(clique|cliquez|cliquer) {target}"
  enable_accessibility:
    data:
      - sentences:
          - "(active|activez|activer) l'accessibilité"
