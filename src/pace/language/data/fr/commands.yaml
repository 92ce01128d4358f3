# Added to the English sentences, whose lists these may use.
language: fr

lists:
  modifier: { values: [{ in: "(contrôle|control|ctrl)", out: ctrl }, alt, { in: "(majuscule|maj|shift)", out: shift }, super] }
  key:
    values:
      - { in: "entrée", out: enter }
      - { in: "(échap|échappement)", out: escape }
      - { in: "(tab|tabulation)", out: tab }
      - { in: "espace", out: space }
      - { in: "retour arrière", out: backspace }
      - { in: "(touche supprimer|suppr)", out: delete }
      - { in: "page haut", out: page_up }
      - { in: "page bas", out: page_down }
      - { in: "flèche [du] haut", out: up }
      - { in: "flèche [du] bas", out: down }
      - { in: "flèche [de] gauche", out: left }
      - { in: "flèche [de] droite", out: right }
  direction:
    values:
      - { in: "vers le haut", out: up }
      - { in: "vers le bas", out: down }
      - { in: "vers la gauche", out: left }
      - { in: "vers la droite", out: right }
      - { in: "tout en haut", out: top }
      - { in: "tout en bas", out: bottom }
  side: { values: [{ in: avant, out: before }, { in: après, out: after }] }
  way: { values: [{ in: recule, out: back }, { in: avance, out: forward }] }
  end: { values: [{ in: au début, out: back }, { in: à la fin, out: forward }] }
  unit:
    values:
      - { in: "(caractère|caractères|lettre|lettres)", out: character }
      - { in: "(mot|mots)", out: word }
      - { in: "(ligne|lignes)", out: line }
      - { in: "(paragraphe|paragraphes)", out: paragraph }
  half: { values: [{ in: à gauche, out: left }, { in: à droite, out: right }, { in: en haut, out: top }, { in: en bas, out: bottom }] }
  size: { values: [{ in: "(agrandis|maximise)", out: maximise }, { in: "(réduis|minimise)", out: minimise }] }
  editing:
    values:
      - { in: "(copie|copier) [ça]", out: copy }
      - { in: "(coupe|couper) [ça]", out: cut }
      - { in: "(colle|coller) [ça]", out: paste }
      - { in: "(sélectionne tout|tout sélectionner)", out: select_all }
      - { in: "(enregistre|enregistrer) [le fichier]", out: save }
      - { in: "(rétablis|rétablir)", out: redo }
      - { in: "champ suivant", out: next_field }
  shortcut:
    values:
      - { in: "[<open> un] nouvel onglet", out: new_tab }
      - { in: "<close> l'onglet", out: close_tab }
      - { in: "onglet suivant", out: next_tab }
      - { in: "onglet précédent", out: previous_tab }
      - { in: "reviens en arrière", out: back }
      - { in: "(recharge|actualise) [la page]", out: reload }
      - { in: "(imprime|imprimer)", out: print }
      - { in: plein écran, out: full_screen }
  playback:
    values:
      - { in: "reprends la (musique|lecture)", out: play }
      - { in: "mets [la musique] en pause", out: pause }
      - { in: "arrête la musique", out: stop }
      - { in: "(morceau suivant|chanson suivante)", out: next }
      - { in: "(morceau précédent|chanson précédente)", out: previous }

expansion_rules:
  the: "[le|la|les|l]"
  target: <the> ({shown:target}|{label:target})
  click: (clique|cliquez|cliquer)
  press: (appuie|appuyez|appuyer) sur
  open: (ouvre|ouvrez|ouvrir)
  close: (ferme|fermez|fermer)
  set: (mets|mettez|règle|réglez)
  words: (le mot|les mots|le texte)
  percent: "[à] {number:percent} [pour cent|percent]"

intents:
  again: { data: [{ sentences: ["(encore [une fois]|recommence)"] }] }
  undo:
    data:
      - { sentences: ["(annule la dernière action|défais ça)"], slots: { or_in_app: false }, metadata: &editing { dictation: also } }
      - { sentences: ["(défais|défaire)"], slots: { or_in_app: true }, metadata: *editing }
  what_can_i_say: { data: [{ sentences: ["(que puis-je|qu'est-ce que je peux) dire [ici]"] }] }
  enable_accessibility: { data: [{ sentences: ["(active|activez|activer) l'accessibilité"] }] }
  shortcut:
    data:
      - { sentences: ["{editing:name}"], metadata: *editing }
      - sentences: ["{shortcut:name}"]
  press: { data: [{ sentences: ["(<click> sur|<press>) <target>", "<click> {label:target}"] }] }
  press_keys:
    data:
      - sentences:
          - "<press> [la] [touche] {key:keys}"
          - "<press> {modifier:keys} [plus] [{modifier:keys} [plus]] ({key:keys}|{character:keys})"
        metadata: *editing
  save_as: { data: [{ sentences: ["(enregistre|enregistrer) [le fichier] sous [le nom] {file:name}"] }] }
  double_click: { data: [{ sentences: ["double (clic|<click>) sur <target>"] }] }
  right_click: { data: [{ sentences: ["[fais un] clic droit sur <target>"] }] }
  point_at: { data: [{ sentences: ["(pointe [sur]|survole) <target>"] }] }
  drag: { data: [{ sentences: ["[fais] (glisse|glisser) <the> {label:source} (vers|sur|dans) <the> {label:destination}"] }] }
  menu_item: { data: [{ sentences: ["(choisis|sélectionne) {label:item} dans le menu {title:menu}"] }] }
  set_value:
    data:
      - sentences: ["remplis <target> avec {value}"]
      - { sentences: ["coche [la case] {label:target}"], slots: { value: "on" } }
      - { sentences: ["décoche [la case] {label:target}"], slots: { value: "off" } }
  scroll: { data: [{ sentences: ["(fais défiler|défile) {direction}"] }] }
  type_kept: { data: [{ sentences: ["(tape|écris) (le|ça) ici"], metadata: *editing }] }
  dictation:
    data:
      - { sentences: ["(commence|démarre|lance) la dictée"], slots: { "on": true } }
      - { sentences: ["(arrête|termine|fin de) [la] dictée"], slots: { "on": false }, metadata: *editing }
  type: { data: [{ sentences: ["(tape|tapez|saisis|dicte) {text}"] }] }
  spell: { data: [{ sentences: ["épelle {letters}"], metadata: *editing }] }
  scratch_that: { data: [{ sentences: ["(efface|raye) ça"], metadata: *editing }] }
  move_caret:
    data:
      - { sentences: ["{way:direction} (de|d) {number:count} {unit}"], metadata: *editing }
      - { sentences: ["[va] {end:direction} de la ligne"], slots: { unit: line_edge }, metadata: *editing }
      - { sentences: ["(efface|supprime) <the> [{number:count}] (dernier|dernière|derniers|dernières) {unit}"], slots: { direction: back, then: delete }, metadata: *editing }
  place_caret: { data: [{ sentences: ["[(place|mets) le] curseur {side} {phrase}"], metadata: *editing }] }
  replace_text: { data: [{ sentences: ["remplace {phrase:old} par {value:new}"], metadata: *editing }] }
  select_text: { data: [{ sentences: ["sélectionne (<words> {phrase}|{written:phrase})"], metadata: *editing }] }
  delete_text: { data: [{ sentences: ["(efface|supprime) (<words> {phrase}|{written:phrase})"], metadata: *editing }] }
  add_word: { data: [{ sentences: ["ajoute (ça|{title:word}) au (vocabulaire|dictionnaire)"], metadata: *editing }] }
  select: { data: [{ sentences: ["sélectionne <target>"] }] }
  set_volume: { data: [{ sentences: ["[<set> le] (volume|son) <percent>"] }] }
  change_volume:
    data:
      - { sentences: ["((monte|augmente) le (son|volume)|plus fort)"], slots: { by: 10 } }
      - { sentences: ["((baisse|diminue) le (son|volume)|moins fort)"], slots: { by: -10 } }
  mute:
    data:
      - { sentences: ["coupe le son"], slots: { "on": true } }
      - { sentences: ["(remets|rétablis) le son"], slots: { "on": false } }
  get_volume: { data: [{ sentences: ["(quel|à combien) est le volume"] }] }
  set_brightness: { data: [{ sentences: ["[<set> la] luminosité <percent>"] }] }
  change_brightness:
    data:
      - { sentences: ["(monte|augmente) la luminosité"], slots: { by: 10 } }
      - { sentences: ["(baisse|diminue) la luminosité"], slots: { by: -10 } }
  media: { data: [{ sentences: ["{playback:action}"] }] }
  read_clipboard: { data: [{ sentences: ["(lis|que contient) le presse (papiers|papier)"] }] }
  set_timer: { data: [{ sentences: ["[(<set>|lance) un] minuteur [de|d|pour|sur] {duration:seconds}"] }] }
  cancel_timer:
    data:
      - sentences: ["(annule|arrête) le minuteur"]
      - { sentences: ["(annule|arrête) [tous] les minuteurs"], slots: { every: true } }
  list_timers: { data: [{ sentences: ["(liste les minuteurs|combien de temps reste-t-il)"] }] }
  open_link: { data: [{ sentences: ["(<open>|va sur) {address:url}"] }] }
  open_file: { data: [{ sentences: ["<open> (le (fichier|dossier) {file:name}|{file_with_ending:name})"] }] }
  find_file: { data: [{ sentences: ["(cherche|trouve) le (fichier|dossier) {file:name}"] }] }
  close_window: { data: [{ sentences: ["<close> ((la|cette) fenêtre|<the> {app:name})"] }] }
  quit_app: { data: [{ sentences: ["(quitte|quitter) (l'application|<the> {app:name})"] }] }
  snap_window: { data: [{ sentences: ["{size:place} la fenêtre", "[mets la] fenêtre {half:place}"] }] }
  switch_to: { data: [{ sentences: ["(passe (à|au)|bascule (vers|sur)) <the> {app:name}"] }] }
  open_app: { data: [{ sentences: ["(<open>|lance) <the> {app:name}"] }] }

examples:
  press: [clique sur Enregistrer, appuie sur OK]
  double_click: [double-clique sur Documents, double clic sur Rapport]
  right_click: [clic droit sur Rapport, fais un clic droit sur la photo]
  point_at: [pointe sur Enregistrer, survole le logo]
  drag: [glisse Rapport vers Archives, fais glisser la photo dans Images]
  menu_item: [choisis Imprimer dans le menu Fichier, choisis Copier dans le menu Édition]
  set_value: [remplis Nom avec Ada, coche la case Newsletter]
  select: [sélectionne Rapport, sélectionne le premier fichier]
  scroll: [fais défiler vers le bas, défile tout en haut]
  press_keys: [appuie sur Entrée, appuie sur contrôle S, appuie sur tab trois fois]
  save_as: [enregistre sous notes.txt, enregistre le fichier sous le nom courses]
  shortcut: [sélectionne tout, copie, nouvel onglet]
  type: [tape Bonjour à tous., saisis À bientôt]
  spell: [épelle A B 7, épelle x y z]
  scratch_that: [efface ça, raye ça]
  replace_text: [remplace lundi par mardi, remplace grand par petit]
  select_text: [sélectionne le mot demain, sélectionne les mots bien à vous]
  delete_text: [efface le mot très, supprime les mots comme toujours]
  move_caret: [recule de deux mots, va à la fin de la ligne, efface le dernier mot]
  place_caret: [place le curseur après Chère Ana, curseur avant lundi]
  dictation: [commence la dictée, arrête la dictée]
  type_kept: [tape-le ici, écris ça ici]
  add_word: [ajoute Kubernetes au vocabulaire, ajoute ça au dictionnaire]
  open_app: [ouvre la calculatrice, lance Firefox]
  switch_to: [passe à Firefox, bascule vers le terminal]
  close_window: [ferme la fenêtre, ferme Firefox]
  quit_app: [quitte Firefox, "quitte l'application"]
  snap_window: [mets la fenêtre à gauche, agrandis la fenêtre]
  open_link: [va sur example.com, ouvre wikipedia point org]
  open_file: [ouvre notes.txt, ouvre le dossier Téléchargements]
  find_file: [cherche le fichier budget, trouve le dossier Vacances]
  set_volume: [mets le volume à 40 pour cent, volume cinquante]
  change_volume: [monte le son, baisse le volume]
  mute: [coupe le son, remets le son]
  get_volume: ["quel est le volume ?", "à combien est le volume ?"]
  set_brightness: [règle la luminosité à 70 pour cent, luminosité 30]
  change_brightness: [augmente la luminosité, baisse la luminosité]
  media: [mets la musique en pause, morceau suivant]
  read_clipboard: [lis le presse-papiers, "que contient le presse-papiers ?"]
  set_timer: [mets un minuteur de dix minutes, minuteur une heure et demie]
  cancel_timer: [annule le minuteur, annule tous les minuteurs]
  list_timers: [liste les minuteurs, "combien de temps reste-t-il ?"]
  undo: [annule la dernière action, défais]
  what_can_i_say: ["que puis-je dire ?", "qu'est-ce que je peux dire ici ?"]
  enable_accessibility: ["active l'accessibilité", "activer l'accessibilité"]
