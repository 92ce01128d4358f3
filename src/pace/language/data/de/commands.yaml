# Added to the English sentences, whose lists these may use.
language: de

lists:
  modifier: { values: [{ in: "(steuerung|strg|control)", out: ctrl }, alt, { in: "(umschalt|shift)", out: shift }, super] }
  key:
    values:
      - { in: "(eingabe|eingabetaste|enter)", out: enter }
      - { in: "escape", out: escape }
      - { in: "(tab|tabulator)", out: tab }
      - { in: "leertaste", out: space }
      - { in: "rücktaste", out: backspace }
      - { in: "(entfernen taste|entf)", out: delete }
      - { in: "bild auf", out: page_up }
      - { in: "bild ab", out: page_down }
      - { in: "pfeil [nach] oben", out: up }
      - { in: "pfeil [nach] unten", out: down }
      - { in: "pfeil [nach] links", out: left }
      - { in: "pfeil [nach] rechts", out: right }
  direction:
    values:
      - { in: "(nach oben|hoch)", out: up }
      - { in: "(nach unten|runter)", out: down }
      - { in: "nach links", out: left }
      - { in: "nach rechts", out: right }
      - { in: "ganz nach oben", out: top }
      - { in: "ganz nach unten", out: bottom }
  side: { values: [{ in: vor, out: before }, { in: "(nach|hinter)", out: after }] }
  way: { values: [{ in: zurück, out: back }, { in: "(vor|weiter)", out: forward }] }
  end: { values: [{ in: anfang, out: back }, { in: ende, out: forward }] }
  unit:
    values:
      - { in: zeichen, out: character }
      - { in: "(wort|wörter)", out: word }
      - { in: "(zeile|zeilen)", out: line }
      - { in: "(absatz|absätze)", out: paragraph }
  half: { values: [{ in: links, out: left }, { in: rechts, out: right }, { in: oben, out: top }, { in: unten, out: bottom }] }
  size: { values: [{ in: "(maximiere|maximieren)", out: maximise }, { in: "(minimiere|minimieren)", out: minimise }] }
  editing:
    values:
      - { in: "(kopieren|kopiere [das])", out: copy }
      - { in: ausschneiden, out: cut }
      - { in: "(einfügen|füge [das] ein)", out: paste }
      - { in: "(alles (auswählen|markieren)|markiere alles)", out: select_all }
      - { in: "(speichern|speichere [das|die datei])", out: save }
      - { in: "nächstes feld", out: next_field }
  shortcut:
    values:
      - { in: "(neuer|öffne einen neuen) tab", out: new_tab }
      - { in: "(tab schließen|<close> den tab)", out: close_tab }
      - { in: "nächster tab", out: next_tab }
      - { in: "vorheriger tab", out: previous_tab }
      - { in: "(geh|gehe) zurück", out: back }
      - { in: "[seite] neu laden", out: reload }
      - { in: drucken, out: print }
      - { in: vollbild, out: full_screen }
  playback:
    values:
      - { in: "(musik fortsetzen|weiterspielen)", out: play }
      - { in: "(musik pausieren|pausiere die musik)", out: pause }
      - { in: "(musik stoppen|stoppe die musik)", out: stop }
      - { in: "(nächster titel|nächstes lied)", out: next }
      - { in: "(vorheriger titel|vorheriges lied)", out: previous }

expansion_rules:
  the: "[den|die|das|dem|der]"
  target: <the> ({shown:target}|{label:target})
  press: (drück|drücke|drueck|druecke) [bitte|mal]
  click: (klick|klicke) [bitte|mal]
  set: (stell|stelle|setz|setze) [bitte|mal]
  open: (öffne|starte) [bitte|mal]
  close: (schließ|schließe) [bitte|mal]
  go: "[geh|gehe]"
  words: (das wort|die wörter|den text)

intents:
  again: { data: [{ sentences: ["[mach das] (nochmal|noch mal|noch einmal)"] }] }
  undo:
    data:
      - { sentences: ["mach das rückgängig"], slots: { or_in_app: false }, metadata: &editing { dictation: also } }
      - { sentences: ["rückgängig [machen]"], slots: { or_in_app: true }, metadata: *editing }
  what_can_i_say: { data: [{ sentences: ["was kann ich [hier] sagen"] }] }
  enable_accessibility:
    data:
      - sentences:
          - "(schalte|schalt) [die] barrierefreiheit (ein|an)"
          - "[die] barrierefreiheit (einschalten|aktivieren)"
  shortcut:
    data:
      - { sentences: ["{editing:name}"], metadata: *editing }
      - sentences: ["{shortcut:name}"]
  press:
    data:
      - sentences:
          - "(<click>|<press>|(tippe|tipp) auf) [auf] <target>"
          - "<click> <target> an"
          - "[auf] <target> (klicken|anklicken|drücken)"
  press_keys:
    data:
      - sentences:
          - "<press> [die] [taste] {key:keys}"
          - "<press> {modifier:keys} [plus] [{modifier:keys} [plus]] ({key:keys}|{character:keys})"
        metadata: *editing
  save_as: { data: [{ sentences: ["(speichere [das|die datei]|speichern) (als|unter) {file:name}"] }] }
  double_click: { data: [{ sentences: ["(doppelklick|doppelklicke|<click> doppelt) auf <target>"] }] }
  right_click: { data: [{ sentences: ["(rechtsklick|<click> [mit] rechts) auf <target>"] }] }
  point_at: { data: [{ sentences: ["(zeig|zeige) auf <target>"] }] }
  drag: { data: [{ sentences: ["(zieh|ziehe) <the> {label:source} (auf|in|nach) <the> {label:destination}"] }] }
  menu_item: { data: [{ sentences: ["(wähl|wähle) {label:item} (im|aus dem) menü {title:menu}"] }] }
  set_value:
    data:
      - sentences: ["fülle <target> mit {value} aus", "(setz|setze) <target> auf {value}"]
      - { sentences: ["hake <target> an"], slots: { value: "on" } }
      - { sentences: ["entferne den haken bei <target>"], slots: { value: "off" } }
  scroll: { data: [{ sentences: ["(scroll|scrolle) {direction}", "{direction} scrollen"] }] }
  type_kept: { data: [{ sentences: ["(tippe|schreib|schreibe) (es|das) hier [hin|hinein]"], metadata: *editing }] }
  dictation:
    data:
      - { sentences: ["(diktat (starten|beginnen)|starte [das] diktat)"], slots: { "on": true } }
      - { sentences: ["(diktat (beenden|stoppen)|beende [das] diktat)"], slots: { "on": false }, metadata: *editing }
  type: { data: [{ sentences: ["(tippe|tipp|diktiere) {text}"] }] }
  spell: { data: [{ sentences: ["buchstabiere {letters}"], metadata: *editing }] }
  scratch_that: { data: [{ sentences: ["(streich|streiche) das"], metadata: *editing }] }
  move_caret:
    data:
      - { sentences: ["<go> {number:count} {unit} {way:direction}"], metadata: *editing }
      - { sentences: ["<go> (zum|ans|an den) {end:direction} der zeile"], slots: { unit: line_edge }, metadata: *editing }
      - { sentences: ["(lösch|lösche) <the> (letzte|letzten) [{number:count}] {unit}"], slots: { direction: back, then: delete }, metadata: *editing }
  place_caret: { data: [{ sentences: ["[<set> den] cursor {side} {phrase}"], metadata: *editing }] }
  replace_text: { data: [{ sentences: ["ersetze {phrase:old} durch {value:new}"], metadata: *editing }] }
  select_text: { data: [{ sentences: ["markiere [<words>] {phrase}"], metadata: *editing }] }
  delete_text: { data: [{ sentences: ["(lösch|lösche) (<words> {phrase}|{written:phrase})"], metadata: *editing }] }
  add_word: { data: [{ sentences: ["füge (das|{title:word}) zum (wörterbuch|wortschatz) hinzu"], metadata: *editing }] }
  select: { data: [{ sentences: ["(wähl|wähle) <target> aus"] }] }
  set_volume: { data: [{ sentences: ["[<set> die] lautstärke [auf] {number:percent} [prozent|percent]"] }] }
  change_volume:
    data:
      - { sentences: ["[mach [es]] [etwas] lauter"], slots: { by: 10 } }
      - { sentences: ["[mach [es]] [etwas] leiser"], slots: { by: -10 } }
  mute:
    data:
      - { sentences: ["(ton aus|stummschalten|stumm schalten)"], slots: { "on": true } }
      - { sentences: ["ton [wieder] (an|ein)"], slots: { "on": false } }
  get_volume: { data: [{ sentences: ["wie (laut ist es|hoch ist die lautstärke)"] }] }
  set_brightness: { data: [{ sentences: ["[<set> die] helligkeit [auf] {number:percent} [prozent|percent]"] }] }
  change_brightness:
    data:
      - { sentences: ["[mach den] bildschirm heller"], slots: { by: 10 } }
      - { sentences: ["[mach den] bildschirm dunkler"], slots: { by: -10 } }
  media: { data: [{ sentences: ["{playback:action}"] }] }
  read_clipboard: { data: [{ sentences: ["(lies die zwischenablage [vor]|was ist in der zwischenablage)"] }] }
  set_timer: { data: [{ sentences: ["[(<set>|starte) [einen|den]] timer [auf|für] {duration:seconds}"] }] }
  cancel_timer:
    data:
      - sentences: ["((lösche|stoppe) den timer|timer (abbrechen|löschen|stoppen))"]
      - { sentences: ["((lösche|stoppe) alle timer|alle timer (abbrechen|löschen))"], slots: { every: true } }
  list_timers: { data: [{ sentences: ["(welche timer laufen|wie lange läuft der timer noch)"] }] }
  open_link: { data: [{ sentences: ["(<open>|(geh|gehe) (zu|auf)) {address:url}"] }] }
  open_file: { data: [{ sentences: ["<open> ((die datei|den ordner) {file:name}|{file_with_ending:name})"] }] }
  find_file: { data: [{ sentences: ["(such|suche|finde) (die datei|den ordner) {file:name}"] }] }
  close_window: { data: [{ sentences: ["(<close> (das|dieses) fenster|fenster schließen)", "<close> <the> {app:name}"] }] }
  quit_app: { data: [{ sentences: ["beende (das programm|die app|<the> {app:name})"] }] }
  snap_window: { data: [{ sentences: ["{size:place} [das fenster]", "fenster ({size:place}|nach {half:place})"] }] }
  switch_to: { data: [{ sentences: ["(wechsle|wechsel) (zu|zum|zur) {app:name}"] }] }
  open_app: { data: [{ sentences: ["<open> <the> {app:name}"] }] }

examples:
  press: [klicke auf Speichern, drücke OK]
  double_click: [Doppelklick auf Dokumente, klicke doppelt auf Bericht]
  right_click: [Rechtsklick auf Bericht, klicke rechts auf Bild]
  point_at: [zeige auf Speichern, zeig auf das Logo]
  drag: [ziehe Bericht auf Archiv, zieh das Foto nach Bilder]
  menu_item: [wähle Drucken im Menü Datei, wähle Zeilenumbruch aus dem Menü Dokument]
  set_value: [fülle Name mit Ada aus, hake Newsletter an]
  select: [wähle Bericht aus, wähle die erste Datei aus]
  scroll: [scrolle nach unten, ganz nach oben scrollen]
  press_keys: [drücke Eingabe, drücke Steuerung S, drücke Tab dreimal]
  save_as: [speichere als notizen.txt, speichern unter Einkauf]
  shortcut: [alles auswählen, kopieren, neuer Tab]
  type: [tippe Guten Morgen., diktiere Bis bald]
  spell: [buchstabiere A B 7, buchstabiere x y z]
  scratch_that: [streich das, streiche das]
  replace_text: [ersetze Montag durch Dienstag, ersetze groß durch klein]
  select_text: [markiere viele Grüße, markiere das Wort morgen]
  delete_text: [lösche das Wort sehr, lösche die Wörter wie immer]
  move_caret: [zwei Wörter zurück, zum Ende der Zeile, lösche das letzte Wort]
  place_caret: [setze den Cursor nach Liebe Ana, Cursor vor Montag]
  dictation: [Diktat starten, Diktat beenden]
  type_kept: [tippe es hier, schreib das hier hin]
  add_word: [füge Kubernetes zum Wörterbuch hinzu, füge das zum Wortschatz hinzu]
  open_app: [öffne den Taschenrechner, starte Firefox]
  switch_to: [wechsle zu Firefox, wechsle zum Editor]
  close_window: [schließe das Fenster, schließe Firefox]
  quit_app: [beende Firefox, beende das Programm]
  snap_window: [Fenster nach links, maximiere das Fenster]
  open_link: [gehe zu example.com, öffne wikipedia Punkt org]
  open_file: [öffne notizen.txt, öffne den Ordner Downloads]
  find_file: [suche die Datei Budget, finde den Ordner Urlaub]
  set_volume: [stelle die Lautstärke auf 40 Prozent, Lautstärke fünfzig]
  change_volume: [lauter, etwas leiser]
  mute: [Ton aus, Ton an]
  get_volume: ["wie laut ist es?", "wie hoch ist die Lautstärke?"]
  set_brightness: [stelle die Helligkeit auf 70 Prozent, Helligkeit 30]
  change_brightness: [Bildschirm heller, mach den Bildschirm dunkler]
  media: [Musik pausieren, nächster Titel]
  read_clipboard: [lies die Zwischenablage vor, "was ist in der Zwischenablage?"]
  set_timer: [stelle einen Timer auf zehn Minuten, Timer für eine halbe Stunde]
  cancel_timer: [Timer abbrechen, lösche alle Timer]
  list_timers: ["welche Timer laufen?", "wie lange läuft der Timer noch?"]
  undo: [mach das rückgängig, rückgängig]
  what_can_i_say: ["was kann ich sagen?", "was kann ich hier sagen?"]
  enable_accessibility: [schalte die Barrierefreiheit ein, Barrierefreiheit aktivieren]
