# Added to the English sentences, whose lists these may use.
language: es

lists:
  modifier: { values: [{ in: control, out: ctrl }, alt, { in: "(mayúsculas|mayús|shift)", out: shift }, super] }
  key:
    values:
      - { in: "(intro|enter)", out: enter }
      - { in: "escape", out: escape }
      - { in: "(tab|tabulador)", out: tab }
      - { in: "espacio", out: space }
      - { in: "retroceso", out: backspace }
      - { in: "(tecla suprimir|supr)", out: delete }
      - { in: "página arriba", out: page_up }
      - { in: "página abajo", out: page_down }
      - { in: "flecha arriba", out: up }
      - { in: "flecha abajo", out: down }
      - { in: "flecha izquierda", out: left }
      - { in: "flecha derecha", out: right }
  direction:
    values:
      - { in: "[hacia] arriba", out: up }
      - { in: "[hacia] abajo", out: down }
      - { in: "a la izquierda", out: left }
      - { in: "a la derecha", out: right }
      - { in: "(al|hasta el) principio", out: top }
      - { in: "(al|hasta el) final", out: bottom }
  side: { values: [{ in: antes, out: before }, { in: después, out: after }] }
  way: { values: [{ in: retrocede, out: back }, { in: avanza, out: forward }] }
  end: { values: [{ in: "(principio|inicio)", out: back }, { in: final, out: forward }] }
  unit:
    values:
      - { in: "(carácter|caracteres|letra|letras)", out: character }
      - { in: "(palabra|palabras)", out: word }
      - { in: "(línea|líneas)", out: line }
      - { in: "(párrafo|párrafos)", out: paragraph }
  half: { values: [{ in: a la izquierda, out: left }, { in: a la derecha, out: right }, { in: arriba, out: top }, { in: abajo, out: bottom }] }
  size: { values: [{ in: "(maximiza|maximizar)", out: maximise }, { in: "(minimiza|minimizar)", out: minimise }] }
  editing:
    values:
      - { in: "(copia|copiar) [eso]", out: copy }
      - { in: "(corta|cortar) [eso]", out: cut }
      - { in: "(pega|pegar) [eso]", out: paste }
      - { in: "(selecciona|seleccionar) todo", out: select_all }
      - { in: "(guarda|guardar) [el archivo]", out: save }
      - { in: "(rehaz|rehacer)", out: redo }
      - { in: "(siguiente campo|campo siguiente)", out: next_field }
  shortcut:
    values:
      - { in: "[<open> una] nueva pestaña", out: new_tab }
      - { in: "<close> [la] pestaña", out: close_tab }
      - { in: "(siguiente pestaña|pestaña siguiente)", out: next_tab }
      - { in: "pestaña anterior", out: previous_tab }
      - { in: "(vuelve|volver) atrás", out: back }
      - { in: "(recarga|recargar) [la página]", out: reload }
      - { in: "(imprime|imprimir)", out: print }
      - { in: pantalla completa, out: full_screen }
  playback:
    values:
      - { in: "reanuda [la música]", out: play }
      - { in: "pausa [la música]", out: pause }
      - { in: "(para|detén) la música", out: stop }
      - { in: "(siguiente canción|canción siguiente)", out: next }
      - { in: "canción anterior", out: previous }

expansion_rules:
  the: "[el|la]"
  target: <the> ({shown:target}|{label:target})
  do: (haz|haga|hacer|da|dale)
  press: (pulsa|pulse|pulsar|presiona|presione|presionar)
  open: (abre|abrir)
  close: (cierra|cerrar)
  set: (pon|poner|ajusta)
  words: (la palabra|las palabras|el texto)
  percent: "[a|al] {number:percent} [por ciento|percent]"

intents:
  again: { data: [{ sentences: ["[hazlo] (otra vez|de nuevo)"] }] }
  undo:
    data:
      - { sentences: ["(deshaz eso|deshazlo)"], slots: { or_in_app: false }, metadata: &editing { dictation: also } }
      - { sentences: ["(deshaz|deshacer)"], slots: { or_in_app: true }, metadata: *editing }
  what_can_i_say: { data: [{ sentences: ["qué puedo decir [aquí]"] }] }
  enable_accessibility: { data: [{ sentences: ["(activa|activar|active) [la] accesibilidad"] }] }
  shortcut:
    data:
      - { sentences: ["{editing:name}"], metadata: *editing }
      - sentences: ["{shortcut:name}"]
  press:
    data:
      - sentences:
          - "<do> (clic|click) [en|sobre|a] <target>"
          - "(<press>|clica|pincha) [en|sobre] <target>"
  press_keys:
    data:
      - sentences:
          - "<press> [la] [tecla] {key:keys}"
          - "<press> {modifier:keys} [más|plus] [{modifier:keys} [más|plus]] ({key:keys}|{character:keys})"
        metadata: *editing
  save_as: { data: [{ sentences: ["(guarda [el archivo]|guardar|guárdalo) como {file:name}"] }] }
  double_click: { data: [{ sentences: ["[<do>] doble (clic|click) (en|sobre) <target>"] }] }
  right_click: { data: [{ sentences: ["[<do>] (clic|click) derecho (en|sobre) <target>"] }] }
  point_at: { data: [{ sentences: ["(señala|apunta a) <target>"] }] }
  drag: { data: [{ sentences: ["arrastra <the> {label:source} (a|al|hasta) <the> {label:destination}"] }] }
  menu_item: { data: [{ sentences: ["(elige|selecciona) {label:item} (en el|del) menú {title:menu}"] }] }
  set_value:
    data:
      - sentences: ["rellena <target> con {value}"]
      - { sentences: ["marca (la casilla {label:target}|{setting:target})"], slots: { value: "on" } }
      - { sentences: ["desmarca [la casilla] {label:target}"], slots: { value: "off" } }
  scroll: { data: [{ sentences: ["(desplaza|desplázate|desplazar) {direction}"] }] }
  type_kept: { data: [{ sentences: ["(escríbelo|tecléalo) aquí"], metadata: *editing }] }
  dictation:
    data:
      - { sentences: ["(inicia|iniciar|empieza) [el] dictado"], slots: { "on": true } }
      - { sentences: ["(termina|terminar|detén|detener|para) [el] dictado"], slots: { "on": false }, metadata: *editing }
  type: { data: [{ sentences: ["(teclea|dicta|escribe) {text}"] }] }
  spell: { data: [{ sentences: ["deletrea {letters}"], metadata: *editing }] }
  scratch_that: { data: [{ sentences: ["(tacha eso|táchalo)"], metadata: *editing }] }
  move_caret:
    data:
      - { sentences: ["{way:direction} {number:count} {unit}"], metadata: *editing }
      - { sentences: ["[ve|ir] al {end:direction} de la línea"], slots: { unit: line_edge }, metadata: *editing }
      - { sentences: ["borra (la última|el último|las últimas|los últimos) [{number:count}] {unit}"], slots: { direction: back, then: delete }, metadata: *editing }
  place_caret: { data: [{ sentences: ["[<set> el] cursor {side} de {phrase}"], metadata: *editing }] }
  replace_text: { data: [{ sentences: ["(reemplaza|sustituye) {phrase:old} por {value:new}"], metadata: *editing }] }
  select_text: { data: [{ sentences: ["selecciona (<words> {phrase}|{written:phrase})"], metadata: *editing }] }
  delete_text: { data: [{ sentences: ["borra (<words> {phrase}|{written:phrase})"], metadata: *editing }] }
  add_word: { data: [{ sentences: ["añade (eso|{title:word}) al (vocabulario|diccionario)"], metadata: *editing }] }
  select: { data: [{ sentences: ["selecciona <target>"] }] }
  set_volume: { data: [{ sentences: ["[(<set>|sube|baja) el] volumen <percent>"] }] }
  change_volume:
    data:
      - { sentences: ["((sube|subir) [el] volumen|más alto)"], slots: { by: 10 } }
      - { sentences: ["((baja|bajar) [el] volumen|más bajo)"], slots: { by: -10 } }
  mute:
    data:
      - { sentences: ["((silencia|silenciar) [el sonido]|quita el sonido)"], slots: { "on": true } }
      - { sentences: ["activa el sonido"], slots: { "on": false } }
  get_volume: { data: [{ sentences: ["(cuál es|a cuánto está) el volumen"] }] }
  set_brightness: { data: [{ sentences: ["[(<set>|sube|baja) el] brillo <percent>"] }] }
  change_brightness:
    data:
      - { sentences: ["(sube|subir) [el] brillo"], slots: { by: 10 } }
      - { sentences: ["(baja|bajar) [el] brillo"], slots: { by: -10 } }
  media: { data: [{ sentences: ["{playback:action}"] }] }
  read_clipboard: { data: [{ sentences: ["(lee|qué hay en) el portapapeles"] }] }
  set_timer: { data: [{ sentences: ["[(<set>|inicia) un] temporizador [de|para] {duration:seconds}"] }] }
  cancel_timer:
    data:
      - sentences: ["(cancela|para) el temporizador"]
      - { sentences: ["(cancela|para) [todos] los temporizadores"], slots: { every: true } }
  list_timers: { data: [{ sentences: ["(qué temporizadores hay|cuánto queda (en el|del) temporizador)"] }] }
  open_link: { data: [{ sentences: ["(<open>|ve a) {address:url}"] }] }
  open_file: { data: [{ sentences: ["<open> ((el archivo|la carpeta) {file:name}|{file_with_ending:name})"] }] }
  find_file: { data: [{ sentences: ["(busca|encuentra) (el archivo|la carpeta) {file:name}"] }] }
  close_window: { data: [{ sentences: ["<close> ([la|esta] ventana|<the> {app:name})"] }] }
  quit_app: { data: [{ sentences: ["(sal|salir) de (la aplicación|<the> {app:name})"] }] }
  snap_window: { data: [{ sentences: ["{size:place} [la ventana]", "[mueve la] ventana {half:place}"] }] }
  switch_to: { data: [{ sentences: ["(cambia|cambiar) (a <the>|al) {app:name}"] }] }
  open_app: { data: [{ sentences: ["(<open>|inicia) <the> {app:name}"] }] }

examples:
  press: [haz clic en Guardar, pulsa Aceptar]
  double_click: [doble clic en Documentos, haz doble clic en Informe]
  right_click: [clic derecho en Informe, haz clic derecho en la imagen]
  point_at: [señala Guardar, apunta a Ayuda]
  drag: [arrastra Informe a Archivo, arrastra la foto hasta Imágenes]
  menu_item: [elige Imprimir en el menú Archivo, elige Copiar del menú Editar]
  set_value: [rellena Nombre con Ada, marca la casilla Recordarme]
  select: [selecciona Informe, selecciona el primer archivo]
  scroll: [desplázate hacia abajo, desplázate al principio]
  press_keys: [pulsa intro, pulsa control S, pulsa tabulador tres veces]
  save_as: [guarda como notas.txt, guárdalo como compra]
  shortcut: [selecciona todo, copia, nueva pestaña]
  type: [teclea Buenos días., escribe Hasta pronto]
  spell: [deletrea A B 7, deletrea x y z]
  scratch_that: [tacha eso, táchalo]
  replace_text: [reemplaza lunes por martes, sustituye grande por pequeño]
  select_text: [selecciona la palabra mañana, selecciona las palabras un saludo]
  delete_text: [borra la palabra muy, borra las palabras como siempre]
  move_caret: [retrocede dos palabras, ve al final de la línea, borra la última palabra]
  place_caret: [pon el cursor después de Querida Ana, cursor antes de lunes]
  dictation: [inicia el dictado, termina el dictado]
  type_kept: [escríbelo aquí, tecléalo aquí]
  add_word: [añade Kubernetes al vocabulario, añade eso al diccionario]
  open_app: [abre la calculadora, inicia Firefox]
  switch_to: [cambia a Firefox, cambia al editor]
  close_window: [cierra la ventana, cierra Firefox]
  quit_app: [sal de Firefox, sal de la aplicación]
  snap_window: [mueve la ventana a la izquierda, maximiza la ventana]
  open_link: [ve a example.com, abre wikipedia punto org]
  open_file: [abre notas.txt, abre la carpeta Descargas]
  find_file: [busca el archivo presupuesto, encuentra la carpeta Viajes]
  set_volume: [pon el volumen al 40 por ciento, volumen cincuenta]
  change_volume: [sube el volumen, baja el volumen]
  mute: [silencia, activa el sonido]
  get_volume: ["¿cuál es el volumen?", "¿a cuánto está el volumen?"]
  set_brightness: [pon el brillo al 70 por ciento, brillo 30]
  change_brightness: [sube el brillo, baja el brillo]
  media: [pausa la música, siguiente canción]
  read_clipboard: [lee el portapapeles, "¿qué hay en el portapapeles?"]
  set_timer: [pon un temporizador de diez minutos, temporizador de una hora y media]
  cancel_timer: [cancela el temporizador, cancela todos los temporizadores]
  list_timers: ["¿qué temporizadores hay?", "¿cuánto queda del temporizador?"]
  undo: [deshaz eso, deshacer]
  what_can_i_say: ["¿qué puedo decir?", "¿qué puedo decir aquí?"]
  enable_accessibility: [activa la accesibilidad, activar accesibilidad]
