# hassil's format. An intent is a tool, and a slot is one of its arguments. Wildcard lists are read
# by grammar/slots.py. Of the sentences that fit, the one that leaves fewest words to free text
# wins, and then the one in the earlier block. `dictation` says which hold while dictating,
# `when` names what must be true of the context, and `steps` are the calls of a longer command.
language: en

lists:
  text: &read { wildcard: true }
  letters: *read
  value: *read
  brief: *read # a value of a few words
  entry: *read # one that "in" cannot be a part of
  label: *read
  shown: *read # a label in the window
  setting: *read # that of a field, slider or checkbox in it
  switch: *read # that of a checkbox or toggle
  option: *read # that of a radio button
  item: *read # that of a file, or another item of a list
  sum: *read # a calculator's keys
  phrase: *read
  written: *read # words of the field that has the focus
  app: *read
  title: *read
  file: *read
  file_with_ending: *read
  address: *read
  character: *read
  number: *read
  padding: *read
  aside: *read # a few words that name no amount and give no other order
  less: *read # a number, negated
  duration: *read
  modifier:
    values:
      - { in: "(control|ctrl|ctl)", out: ctrl }
      - { in: "(alt|option)", out: alt }
      - { in: "shift", out: shift }
      - { in: "(super|windows|meta|command|cmd)", out: super }
  lone_key: # a command with no verb
    values:
      - { in: "enter", out: enter }
      - { in: "(escape|esc)", out: escape }
      - { in: "tab", out: tab }
      - { in: "(backspace|back space)", out: backspace }
      - { in: "(page up|pageup)", out: page_up }
      - { in: "(page down|pagedown)", out: page_down }
      - { in: "(up arrow|arrow up)", out: up }
      - { in: "(down arrow|arrow down)", out: down }
      - { in: "(left arrow|arrow left)", out: left }
      - { in: "(right arrow|arrow right)", out: right }
  key:
    values:
      - { in: "return", out: enter }
      - { in: "(space|space bar|spacebar)", out: space }
      - { in: "(delete|del)", out: delete }
      - { in: "(period|dot|full stop)", out: "." }
      - { in: "comma", out: "," }
      - { in: "(minus|dash|hyphen)", out: "-" }
      - { in: "(equals|equal)", out: "=" }
      - { in: "(slash|divide)", out: "/" }
      - { in: "(star|asterisk|times|multiply)", out: "*" }
      - insert
      - plus
      - home
      - end
      - up
      - down
      - left
      - right
  letter_name: # as a recogniser writes one after "control"
    values:
      - { in: "(be|bee)", out: b }
      - { in: "(see|sea)", out: c }
      - { in: "oh", out: o }
      - { in: "(cue|queue)", out: q }
      - { in: "are", out: r }
      - { in: "(tea|tee)", out: t }
      - { in: "why", out: "y" }
      - { in: "(zed|zee)", out: z }
  direction:
    values: [up, down, left, right]
  edge:
    values:
      - { in: "(top|start|beginning)", out: top }
      - { in: "(bottom|end)", out: bottom }
  pages:
    values:
      - { in: "(a (bit|little [bit])|slightly)", out: 0.25 }
      - { in: "half a (page|screen)", out: 0.5 }
      - { in: "a [whole|full] (page|screen)", out: 1 }
      - { in: "a lot", out: 2 }
  state:
    values: ["on", "off"]
  side:
    values: [before, after]
  way:
    values:
      - { in: "(back|backward|backwards|left)", out: back }
      - { in: "(forward|forwards|right|ahead)", out: forward }
  line_way:
    values:
      - { in: "up", out: back }
      - { in: "down", out: forward }
  which:
    values:
      - { in: "(last|previous|preceding)", out: back }
      - { in: "(next|following)", out: forward }
  end:
    values:
      - { in: "(start|beginning|top)", out: back }
      - { in: "(end|bottom)", out: forward }
  end_key:
    values:
      - { in: "(start|beginning|top)", out: ctrl+home }
      - { in: "(end|bottom)", out: ctrl+end }
  unit:
    values:
      - { in: "(character|characters|letter|letters)", out: character }
      - { in: "(word|words)", out: word }
      - { in: "(line|lines)", out: line }
      - { in: "(paragraph|paragraphs)", out: paragraph }
  whole:
    values:
      - { in: "line", out: line_edge }
      - { in: "(document|text|file|field|note|letter)", out: document_edge }
  then:
    values:
      - { in: "(select|highlight)", out: select }
      - { in: "<delete>", out: delete }
  style:
    values:
      - { in: "(bold|boldface)", out: bold }
      - { in: "(italic|italics|italicize|italicise|italicized|italicised)", out: italic }
      - { in: "(underline|underlined)", out: underline }
  alignment:
    values:
      - { in: "(center|centre|centered|centred|middle)", out: ctrl+e }
      - { in: "left", out: ctrl+l }
      - { in: "right", out: ctrl+r }
      - { in: "justified", out: ctrl+j }
  mark:
    values:
      - { in: "(full stop|period)", out: "." }
      - { in: "comma", out: "," }
      - { in: "question mark", out: "?" }
      - { in: "exclamation (mark|point)", out: "!" }
  place:
    values: [downloads, documents, pictures, desktop, videos]
  operation:
    values:
      - { in: "add", out: plus }
      - { in: "(subtract|take away|take off)", out: "-" }
      - { in: "(multiply|times) [[<it>] by]", out: "*" }
      - { in: "divide [[<it>] by]", out: "/" }
  half:
    values: [left, right, top, bottom]
  size:
    values:
      - { in: "(maximize|maximise)", out: maximise }
      - { in: "(minimize|minimise)", out: minimise }
      - { in: "(unmaximize|unmaximise)", out: restore }
  level:
    values:
      - { in: "[the] (max|maximum|full|highest|loudest)", out: 100 }
      - { in: "(half|halfway|medium)", out: 50 }
      - { in: "[the] (minimum|lowest|quietest)", out: 10 }
  editing:
    values:
      - { in: "copy [<selection>|<this_file>|the (result|answer)] [to [the|my] clipboard]", out: copy }
      - { in: "cut [<selection>|<this_file>] [out]", out: cut }
      - { in: "paste [<it>|the (clipboard|text|file)|what i [just] copied] [back] [in] [here|there|again]", out: paste }
      - { in: "(select|highlight) <everything>", out: select_all }
      - { in: "redo [<it>|the last (change|action)]", out: redo }
      - { in: "save [<it>|<document>|[the|my] (changes|work)] [now|again]", out: save }
      - { in: "[(go|move [on]|jump|skip|tab) to] [the] next (field|box)", out: next_field }
      - { in: "[(go|move|jump) [back] to] [the] previous (field|box)", out: previous_field }
  shortcut:
    values:
      - { in: "save [<it>] as", out: save_as }
      - { in: "[(create|open|start|make|give me) a] (new [blank|empty]|blank|fresh) (file|document|window|note)", out: new }
      - { in: "open [a] (file|document)", out: open }
      - { in: "find [(in|on) [the|this] (page|document)]", out: find }
      - { in: "print [<it>|[the|this] (page|file|document)]", out: print }
      - { in: "([open [a]] new tab|open (a|another) tab)", out: new_tab }
      - { in: "close [the|this|that] [current] tab", out: close_tab }
      - { in: "[(go|switch|move) to] [the] next tab", out: next_tab }
      - { in: "[(go|switch|move) [back] to] [the] previous tab", out: previous_tab }
      - { in: "(reopen|restore) [the|that] [last] [closed] tab", out: reopen_tab }
      - { in: "((go|navigate|take me) back [a page|one page]|back|(go [back]|return|take me back) to the (previous|last) (page|folder))", out: back }
      - { in: "(go|navigate) forward [a page|one page]", out: forward }
      - { in: "(reload|refresh) [<it>|[the|this] (page|tab)]", out: reload }
      - { in: "[go to|focus|select] [the] (address|url|location) bar", out: address_bar }
      - { in: "(zoom in|make (<it>|the text) (bigger|larger))", out: zoom_in }
      - { in: "(zoom out|make (<it>|the text) smaller)", out: zoom_out }
      - { in: "[go|toggle|enter|exit|leave|make <it>] (full screen|fullscreen)", out: full_screen }
  playback:
    values:
      - { in: "(play|resume|unpause)", out: play }
      - { in: "((resume|unpause|continue) <media>|play [the] music|(keep|continue|resume) playing)", out: play }
      - { in: "pause [<it>|<media>]", out: pause }
      - { in: "stop (<media>|playing [<media>])", out: stop }
      - { in: "[play|(go|skip|move|switch) [on] to] [the] next <track>", out: next }
      - { in: "skip [the|this] [current] <track>", out: next }
      - { in: "[play|(go|skip) [back] to] [the] previous <track>", out: previous }
      - { in: "go back (a|one) <track>", out: previous }

expansion_rules:
  _: "[{@padding}]"
  __: "[{@aside}]"
  it: (it|that|this)
  the: (the|a|an|that|this)
  selection: (<it>|them|the selection|(the selected|that|this) (text|word|words))
  document: "[the|this|my] (file|document|note|letter|text)"
  everything: (all|everything|it all|all of it|all [of] the (text|files)|all (text|files)|the (whole|entire) (text|document|thing|note|letter))
  delete: (delete|erase|remove|get rid of|throw away|take out|cut out|rub out)
  oops: "[no]"
  quoted: (<words> {phrase}|[<words>] {written:phrase})
  this_file: (the|this|that) [selected] (file|folder)
  item: "[the|my] [(file|folder) [<called>]] {item:target} [file|folder]"
  folder: "[the|my] [folder] {item:destination} [folder]"
  trash: "[the] (trash [can]|[recycle|recycling|rubbish] bin|wastebasket)"
  new_folder: "([(make|create|add) [me] a] new|(make|create|add) a) (folder|directory) [here|in here]"
  naming: (<called>|and (call|name) it|with the name)
  rename: (rename|change the name of)
  calculator: (on|in|into|with|using) (the|my) calculator
  work_out: (work out|calculate|compute|do|figure out|what is)
  pair: ({operation} {sum} (and|by|to) {sum:other}|{operation} {sum:other} from {sum})
  box: (box|checkbox|check box|tick box|option)
  tick: (tick|check|mark)
  target: "[<the>] ({shown:target}|{label:target})"
  click: ([left] click|press|tap|hit|push)
  press: (press|hit|tap|push)
  held: "{modifier:keys} [key] [plus|and]"
  chord: "<held> [<held> [<held>]] (<key>|{character:keys}|{letter_name:keys})"
  key: ({lone_key:keys}|{key:keys})
  holding: "{modifier:modifiers} [[plus|and] {modifier:modifiers}]"
  entry: "[the|my] ({setting:target} [<field>]|{label:target} <field>)"
  field: (field|box|text box|textbox|input)
  count: "[a|{number:count}]"
  paragraph: (<selection>|(the|this|that) (text|line|paragraph))
  listing: ((make|turn) <it> [into]|start|add|insert|make) a
  caret: "[the] (cursor|caret)"
  words: "[the] (word|words|text|phrase)"
  window: "[the|this|that|my] [current|active] window"
  program: (app|application|program)
  app: "[the|my] {app:name} [<program>|window]"
  file: (file|document|folder|directory|spreadsheet|pdf)
  called: (called|named|labeled|labelled)
  track: (song|track)
  media: "[the|this|my] (music|song|track|video|audio|playback|podcast|movie|player)"
  speaker: (speaker|speakers|music|sound|audio|system|computer|media|voice)
  volume: "[the|your|my|all|this] ([<speaker>|speaking|master] volume [level|setting] [(of|on|for|in) [the|this|my|your] (<speaker>|song|device|player)] [speaker]|sound [level]|audio)"
  sound: (<volume>|[the|your|my|this] (speaker|speakers|music))
  voice: "[the|your] (voice|tone|noise|loudness)"
  brightness: "[the|my] [screen|display|monitor] brightness [level] [of (the|my) screen]"
  screen: "[the|my] (screen|display|monitor)"
  some: "[just] (a (bit|little [bit]|tad|notch|touch|lot|level|step)|one (notch|level|step)|slightly|some|much|way) [more]"
  more: "[<some>|more|again]"
  percent: "[level] ({number:percent} [percent|per cent]|{level:percent} [level|volume])"
  raise: (raise|increase|boost|amplify|(turn|bring|put|crank|pump|bump) up)
  lower: (lower|decrease|reduce|drop|soften|quieten|(turn|bring|put|tone) down)
  turn: (turn|bring|put|crank|pump|bump|move)
  set: (set|change|put|turn|adjust|make|bring|switch)
  want: ((i|we) (want|need|would like)|(can|could|may) i (have|get))
  speak: (speak|talk|play it|yourself)
  start: (set [up]|setup|start [up]|create|make|begin|run|add|put on|give me|get|program|<want>|i (have|get)|activate|initiate|launch|turn on) [me] [up]
  wish: (set|start|create|make|begin|run|put|give|want|need|would like|use|you for|have)
  timer: (timer|countdown|count down)
  a: "[a|an|the|my|another] [new]"
  lasting: "[for me] [that is|to be] [set|started|going] [for|of|to|at|on|lasting|in|with|(to|that will) ((go off|ring|end) (in|after)|(run|last) [for])]"
  running: (start|starts|started|run|runs|running|last|lasts|(go|goes) off [in|after]|(ring|rings|end|ends) [in|after])
  named: (<called>|for [the|my])
  timers: "[my|the] [running|active] timers"
  cancel: (cancel|stop|delete|remove|clear|end|dismiss|turn off)

intents:
  again:
    data:
      - sentences:
          - "[do <it>|same [thing]] (again|once more|one more time)"
          - "(do <it> once again|repeat [the|my] last (command|action))"
  undo:
    data:
      - sentences: ["<oops> (undo|revert) (<it>|[the|my|your|that] [last] (action|change|step|command|edit|thing)|what (you|i) [just] did)", "<oops> (put|change) (it|that) back [how it was|the way it was]", "<oops> take that back"]
        slots: { or_in_app: false }
        metadata: &editing { dictation: also }
      - sentences: ["and do [<it>]"]
        slots: { or_in_app: false }
        metadata: &misheard { when: misheard }
      - sentences: ["<oops> undo"]
        slots: { or_in_app: true }
        metadata: *editing
  what_can_i_say:
    data:
      - sentences:
          - "what (can|could|should) i say [here|now|in this (<program>|window)]"
          - "what (commands (are there|can i (say|use)|do you (know|have))|are the commands) [here]"
          - "(show|list|tell) [me] [the|your] commands"
          - "help"
  enable_accessibility:
    data:
      - sentences:
          - "(turn on|switch on|enable) [the] accessibility"
          - "(turn|switch) [the] accessibility on"

  shortcut:
    data:
      - sentences: ["{editing:name}", "{style:name} <selection>", "(make|put|set|turn) <selection> [in|into|to] {style:name}"]
        metadata: *editing
      - sentences:
          - "{shortcut:name} [again]"
          - "[toggle] {style:name}"
          - "make the [text] {style:name}"
      - sentences: ["make <it> a (talic|talac)"]
        slots: { name: italic }
        metadata: *misheard
      - sentences: ["and (align|a line) <it>"]
        slots: { name: underline }
        metadata: *misheard
  press:
    data:
      - sentences:
          - "<click> [on] <target>"
          - "<click> [on] [<the>] (button|link) (<called>|that says) {label:target}"
          - "<click> where it says {label:target}"
          - "<holding> click [on] <target>"
          - "hold [down] <holding> and click [on] <target>"
          - "click [on] <target> (with|holding [down]|while holding [down]) <holding> [held [down]]"
          - "open the {title:target} menu"
          - "(follow|open|go to) [the] {label:target} link"
          - "(follow|open|<click> [on]) the link (to|for|about) [the] {label:target} [page]"
      - sentences: ["(submit [<it>|[the|this|my] form]|send [off] (the|this|my) form [off])"]
        slots: { target: submit }
  press_keys:
    data:
      - sentences:
          - "<press> [the] <key> [arrow] [key] [again]"
          - "<press> [the] <chord> [key|keys] [again]"
          - "<press> [the] (letter|key) {character:keys}"
          - "<press> [the] {character:keys} key"
          - "<press> {character:keys}"
        metadata: *editing
      - sentences: ["{lone_key:keys} [again]", "<chord>"]
      - sentences: ["<press> [the] menu key"]
        slots: { keys: menu }
      - sentences: ["[(start|add|insert|make|begin|go to|on) a] (new (line|paragraph)|newline)", "(add|insert) a line break"]
        slots: { keys: enter }
      - sentences:
          - "(go|move|navigate) [back] up (a|one) (folder|level|directory)"
          - "((go|move) [back] [up] to|open) the (parent (folder|directory)|folder above)"
          - "(up (a|one) (folder|level)|go (a|one) (folder|level) up)"
        slots: { keys: alt+up }
      # Writer's keys, since its toolbar takes the focus from the text.
      - sentences:
          - "(align [<paragraph>]|(make|put) <paragraph>) [to|on|in] [the] {alignment:keys} [aligned]"
          - "{alignment:keys} (align|justify) [<paragraph>]"
        metadata: &writer { when: in_writer }
      - sentences: ["(center|centre) [<paragraph>]"]
        slots: { keys: ctrl+e }
        metadata: *writer
      - sentences: ["justify [<paragraph>]"]
        slots: { keys: ctrl+j }
        metadata: *writer
      - sentences: ["(<listing> (bullet|bulleted|bullet point) list|(add|use|make <it>) (bullets|bullet points))"]
        slots: { keys: shift+f12 }
        metadata: *writer
      - sentences: ["<listing> numbered list"]
        slots: { keys: f12 }
        metadata: *writer
      - sentences: ["go [back] up"]
        slots: { keys: alt+up }
        metadata: { when: items }
      - sentences: ["(add|insert|put [in]) a space"]
        slots: { keys: space }
      - sentences: ["(clear|reset) the calculator"]
        metadata: { steps: [&to_calculator { open_app: { name: calculator } }, &clear { press_keys: { keys: escape } }] }
      - sentences: ["(clear|reset|wipe) [<it>|everything|all|the (display|screen|result|number)]", "start (over|again)"]
        slots: { keys: escape }
        metadata: { when: has_keypad }
      - sentences: ["<delete> the last digit"]
        slots: { keys: backspace }
      - sentences: ["<delete> [the] (selection|selected text)"]
        slots: { keys: delete }
        metadata: *editing
  delete_that:
    data:
      - sentences: ["(delete|erase) that"]
        metadata: *editing
      - sentences:
          - "<delete> (<it>|them|<this_file>)"
          - "((move|send|put|throw) (<it>|them|<this_file>) (to|in|into) <trash>|(trash|bin) (<it>|<this_file>))"
      - sentences: ["delete"]
        slots: { key: true }
  open_that:
    data:
      - sentences: ["open (<it> [up|one]|(that|this) (file|folder|document)|the (selected (file|folder)|file you found))"]
  save_as:
    data:
      - sentences:
          - "save [<it>|<document>] (as [a file <called>]|under [the name]|with the name|and (call|name) it) {file:name}"
  double_click:
    data:
      - sentences:
          - "(double (click|tap)|doubleclick) [on] <target>"
          - "(open [up]|go (into|in to|inside)|enter) <item>"
          - "(go|navigate|take me) to [the|my] {item:target} folder"
  right_click:
    data:
      - sentences:
          - "(right click|rightclick) [on] <target>"
          - "(open|show) the context menu (of|for|on) <target>"
  point_at:
    data:
      - sentences:
          - "(point (at|to)|hover [over|on]|mouse over) <target>"
          - "(move|put) the (mouse [pointer]|pointer) (to|over|on|onto) <target>"
  drag:
    data:
      - sentences:
          - "drag [and drop] [<the>] {label:source} (to|onto|into|on to|over to) [<the>] {label:destination}"
          - "(move|put|drop) [the|my] [file] {item:source} [file] (to|in|into) <folder>"
  menu_item:
    data:
      - sentences:
          - "(choose|select|pick|click [on]|open) {label:item} (from|in|under) the {title:menu} menu"
          - "(in|from|under) the {title:menu} menu (choose|select|pick|click [on]) {label:item}"
          - "(choose|select|pick|click [on]) {label:item} (from|in) the menu"
          - "[choose|select|pick|click [on]] [the] menu item {label:item}"
      - sentences: ["rename [<it>|<this_file>]"]
        slots: { item: Rename }
      - sentences: ["<new_folder>"]
        slots: { item: New Folder }
  set_value:
    data:
      - sentences:
          - "(fill (in|out)|fill) <target> [<field>] with {value}"
          - "set <target> [<field>] to {value}"
          - "(change|update|switch) <entry> to {value}"
          - "change {title:target} to {value}" # a field, or else words of the text
          - "fill (in|out) <entry> as {value}"
          - "(put|enter|write|fill in) {value} (in|into) <entry>"
          - "(put [in|down]|enter|use|type|fill in|choose|select|pick) {value} (as|for) [the|my] {setting:target} [<field>]"
          - "(choose|select|pick) {value} (from|in) the {setting:target} [list|dropdown|drop down [list|menu]|box]"
          - "type [in] {value} ((in|into) the {setting:target} <field>|into [the] {setting:target})"
          - "(in|for|under) [the] {setting:target} [<field>] (put|enter|write|type|choose|select|pick) {value}"
          - "(turn|switch) {state:value} [the] {switch:target}"
          - "(turn|switch) [the] {switch:target} {state:value}"
      - sentences:
          - "tick [off] <target>"
          - "(<tick>|enable) [the] {switch:target} [<box>]"
          - "check [the] {label:target} (box|checkbox|check box)"
          - "(<tick>|put a (tick|check [mark]) in) the <box> (for|next to|that says|<called>) [the] {label:target}"
        slots: { value: "on" }
      - sentences: ["(phil|feel|full) in <entry> with {value}"]
        metadata: *misheard
      - sentences: ["(take|tic|tech|pick|kick|stick) [the] {switch:target} (box|checkbox|check box)"]
        slots: { value: "on" }
        metadata: *misheard
      - sentences:
          - "(untick|uncheck|un tick|un check) <target>"
          - "(untick|uncheck) the <box> (for|next to|that says|<called>) [the] {label:target}"
          - "(disable|clear|deselect) [the] {switch:target} [<box>]"
        slots: { value: "off" }
      - sentences: ["(clear|empty) [out] [the] {setting:target} [<field>]"]
        slots: { value: "" }
      - sentences: ["(show|display|reveal) [me] [the|all] hidden files"]
        slots: { target: Show Hidden, value: "on" }
      - sentences: ["(hide|stop showing) [the] hidden files [again]"]
        slots: { target: Show Hidden, value: "off" }
  scroll:
    data:
      - sentences:
          - "scroll [the (page|window|list)] [to the|back] {direction} [more|further|again|some more]"
          - "scroll {direction} [by] ({pages}|{number:pages} (page|pages|screen|screens))"
          - "scroll ({pages}|{number:pages} (page|pages)) {direction}"
          - "scroll [all the way] [up|down|back] to [the] [very] {edge:direction} [of the (page|list|document)]"
          - "(go|jump) to the {edge:direction} of the page"
      - sentences: ["(go|jump) to the {edge:direction}"]
        metadata: { when: has_no_caret }
      - sentences: ["scroll all the way up"]
        slots: { direction: top }
      - sentences: ["scroll all the way down"]
        slots: { direction: bottom }

  type_kept:
    data:
      - sentences: ["type (it|that) here [instead]"]
        metadata: *editing
  dictation:
    data:
      - sentences:
          - "(start|begin|resume|enable|turn on|switch on|enter|take|switch to) (dictation [mode]|dictating)"
          - "(dictation (mode [on]|on)|dictate|turn dictation on|start typing)"
        slots: { "on": true }
      - sentences:
          - "(stop|end|finish|pause|exit|quit|disable|turn off|switch off) [the] (dictation [mode]|dictating) [please]"
          - "(dictation [mode] off|turn dictation off|stop typing|command mode)"
        slots: { "on": false }
        metadata: *editing
  type:
    data:
      - sentences:
          - "(type|dictate|write) {text}"
          - "((type|write) (out|down)|(type|write|add|insert) the (words|word|text|sentence)|(type|write) the following) {text}"
          - "type in {entry:text}"
          - "(add|insert|put [in]) (a|an) {mark:text}"
      - sentences: ["right [down] {text}"]
        metadata: *misheard
      - sentences: ["(type literally|literally type) {text}"]
        slots: { literally: true }
  spell:
    data:
      - sentences: ["spell [out] {letters}"]
        metadata: *editing
  scratch_that:
    data:
      - sentences: ["<oops> (scratch|strike) that", "<delete> what i just (said|typed|wrote|dictated)"]
        metadata: *editing
  move_caret:
    data:
      - sentences:
          - "(go|move [<caret>]|jump) {way:direction} [by] <count> {unit}"
          - "(go|move [<caret>]|jump) <count> {unit} [to the] {way:direction}"
          - "(go|move [<caret>]|jump) to the {which:direction} {unit}"
          - "[go [back]|move [<caret>]|jump|skip|take me|(put|place) <caret>] [to|at] [the] [very] {end:direction} of [the|this] {whole:unit}"
          - "{then} [the] {which:direction} [{number:count}] {unit}"
          - "{then} [everything] to the {end:direction} of [the|this] {whole:unit}"
          - "{then} <count> {unit} [to the] {way:direction}"
        metadata: *editing
      - sentences:
          - "(go|move [<caret>]) {line_way:direction} <count> (line|lines)"
          - "(go|move [<caret>]) <count> (line|lines) {line_way:direction}"
        slots: { unit: line }
        metadata: *editing
      - sentences: ["(go [back]|move [<caret>]|jump|(put|place) <caret>) (to|at) the [very] {end:direction}"]
        slots: { unit: document_edge }
        metadata: *editing
      - sentences: ["(delete|erase) <count> {unit}"]
        slots: { direction: back, then: delete }
        metadata: *editing
  place_caret:
    data:
      - sentences:
          - "((put|place|move) <caret> [to] [just|right]|insert) {side} [<words>] ({written:phrase}|{phrase})"
          - "(go|move) {side} ([<words>] {written:phrase}|<words> {phrase})"
        metadata: *editing
  replace_text:
    data:
      - sentences:
          - "replace [<words>] {written:old} (with|by) [<words>] {value:new}"
          - "(change|correct) ([<words>] {written:old}|<words> {phrase:old}) (to|into) {value:new}"
          - "(swap|switch) ([<words>] {written:old}|<words> {phrase:old}) (for|with|to) {value:new}"
        metadata: *editing
      - sentences:
          - "replace [<words>] {phrase:old} (with|by) [<words>] {value:new}"
          - "instead of {written:old} (put|write|say|type|make it) {value:new}"
      - sentences: ["replace [<words>] {phrase:old} (with|by) [<words>] {brief:new}"]
        metadata: &dictating { dictation: only }
  select_text:
    data:
      - sentences: ["(select|highlight) (<words> {phrase}|[<words>] {written:phrase})"]
        metadata: *editing
      - sentences: ["highlight {phrase}", "(find|(search|look) for) <quoted>"]
      - sentences: ["select {title:phrase}"]
        metadata: *dictating
  delete_text:
    data:
      - sentences: ["<delete> <quoted>", "take <quoted> out"]
        metadata: *editing
      - sentences: ["delete {title:phrase}"]
        metadata: *dictating
  add_word:
    data:
      - sentences:
          - "add (<it> [word]|the selection|[the word] {title:word}) to [the|my|your] (vocabulary|dictionary)"
          - "learn (this word|the word {title:word})"
        metadata: *editing
  select:
    data:
      - sentences:
          - "(select|choose) <target>"
          - "(pick|focus [on]|go to) [the] {shown:target}"
          - "(pick|go (for|with)|<tick>) [the] {option:target} [option]"
          - "(focus [on]|(go|move|jump) to|(put|place) <caret> in) [the] {label:target} <field>"
          - "highlight <item>"
          - "(go|switch) to the {label:target} tab"

  several: # no tool: each of these is its `steps`
    data:
      - sentences: ["{style} <quoted>", "(make|put) (<quoted>|{title:phrase}) [in] {style}"]
        metadata: { steps: [select_text: { phrase: $phrase }, &styling { shortcut: { name: $style } }] }
      - sentences: ["{style} <everything>", "(make|put) <everything> [in] {style}"]
        metadata: { steps: [&select_all { shortcut: { name: select_all } }, *styling] }
      - sentences: ["copy <everything> [to [the|my] clipboard]"]
        metadata: { steps: [*select_all, &copy { shortcut: { name: copy } }] }
      - sentences: ["copy <quoted>"]
        metadata: { steps: [select_text: { phrase: $phrase }, *copy] }
      - sentences: ["cut <quoted>"]
        metadata: { steps: [select_text: { phrase: $phrase }, &cut { shortcut: { name: cut } }] }
      - sentences: ["(<delete>|clear) <everything>", "clear the (text|document)"]
        metadata: { when: written, steps: [*select_all, &delete { press_keys: { keys: delete } }] }
      - sentences: ["{then} (the|this|that) [whole|current|entire] line"]
        metadata:
          steps:
            - press_keys: { keys: home } # a cursor that is there already would fail move_caret
            - move_caret: { direction: forward, unit: line_edge, then: $then }
      - sentences: ["{then} the first line"]
        metadata:
          steps:
            - &to_start { press_keys: { keys: ctrl+home } }
            - move_caret: { direction: forward, unit: line_edge, then: $then }
      - sentences: ["{then} the first word"]
        metadata: { steps: [*to_start, move_caret: { direction: forward, unit: word, then: $then }] }
      - sentences: ["paste [<it>] at the {end_key} [of <document>]"]
        metadata: { steps: [&to_edge { press_keys: { keys: $end_key } }, &paste { shortcut: { name: paste } }] }
      - sentences: ["save and (close|quit|exit) [<it>]"]
        metadata: { steps: [shortcut: { name: save }, close_window: {}] }
      - sentences: ["(add|insert|put) [<words>] {value} {side} <quoted>"]
        metadata: { when: written, steps: [place_caret: { phrase: $phrase, side: $side }, &type { type: { text: $value } }] }
      - sentences: ["(add|insert|put) ((a|an) {mark:value}|[<words>] {value}) (at|to) the {end_key} [of <document>]"]
        metadata: { when: written, steps: [*to_edge, *type] }

      - sentences: ["<delete> <item>", "((move|send|put|throw) <item> (to|in|into) <trash>|(trash|bin) <item>)"]
        metadata: { steps: [&select { select: { target: $target } }, *delete] }
      - sentences: ["copy <item>"]
        metadata: { steps: [*select, *copy] }
      - sentences: ["cut <item>"]
        metadata: { steps: [*select, *cut] }
      - sentences: ["copy <item> (to|into) <folder>"]
        metadata: { steps: [*select, *copy, &go_in { double_click: { target: $destination } }, *paste] }
      - sentences: ["copy (<it>|<this_file>) (to|into) <folder>"]
        metadata: { when: selected_items, steps: [*copy, *go_in, *paste] }
      - sentences: ["(move|put) (<it>|<this_file>) (to|in|into) <folder>"]
        metadata: { when: selected_items, steps: [*cut, *go_in, *paste] }
      - sentences: ["<rename> (<it>|<this_file>) (to|as) {file}"]
        metadata:
          steps:
            - &rename { menu_item: { item: Rename } }
            - &name { type: { text: $file, literally: true } }
            - &enter { press_keys: { keys: enter } }
      - sentences: ["<rename> <item> (to|as|into) {file}"]
        metadata: { steps: [*select, *rename, *name, *enter] }
      - sentences: ["<rename> <item>"]
        metadata: { steps: [*select, *rename] }
      - sentences: ["(call|name) it {file}"]
        metadata: { when: in_dialog, steps: [*name, *enter] }
      - sentences: ["<new_folder> <naming> {file}"]
        metadata: { steps: [menu_item: { item: New Folder }, *name, *enter] }

      - sentences: ["<work_out> {sum} <calculator>", "use the calculator to <work_out> {sum}", "<calculator> <work_out> {sum}"]
        metadata: { steps: [*to_calculator, *clear, &key_in { type: { text: $sum, literally: true } }, *enter] }
      - sentences: ["(enter|type [in]|put [in]|key in) {sum} <calculator>"]
        metadata: { steps: [*to_calculator, *key_in] }
      - sentences: ["(work out|calculate|compute|do) {sum}"]
        metadata: { when: has_keypad, steps: [*clear, *key_in, *enter] }
      - sentences: ["[<click>|enter|type [in]|put in|key in|punch in] [the number] {sum}"]
        metadata: { when: has_keypad, steps: [*key_in] }
      - sentences: ["<pair>"]
        metadata:
          when: has_keypad
          steps: [*clear, *key_in, &sign { press_keys: { keys: $operation } }, &other { type: { text: $other, literally: true } }, *enter]
      - sentences: ["<pair> <calculator>", "use the calculator to <pair>"]
        metadata: { steps: [*to_calculator, *clear, *key_in, *sign, *other, *enter] }
      - sentences: ["{operation} {sum} [(to|from) <it>]"]
        metadata: { when: has_keypad, steps: [*sign, *key_in, *enter] }

  set_volume:
    data:
      - sentences:
          - "<_> [(<raise>|<lower>) <_>] <volume> <_> [(<raise>|<lower>|up|down|back) (to|at)] <percent> <_>"
          - "(<set>|<raise>|<lower>) <sound> [up|down] to <percent>"
          - "<_> ({level:percent}|{number:percent} [percent]) <_> volume <_>"
      - sentences: ["<turn> (<sound>|it) (all the way up|up all the way)"]
        slots: { percent: 100 }
  change_volume:
    data:
      - sentences:
          - "<_> (<raise> <_> (<sound>|<voice>)|(up|higher|high|increased|more) <_> volume) <_>"
          - "<_> (<volume>|<turn> (<sound>|it)) <_> [back] (<raise>|up|higher|high|loud|raised|increased) <_>"
          - "<_> [(<speak>|<sound>) <_>] (louder|more (loud|loudly)) <_>"
          - "<_> (speak up|(it is|you are|<volume> is) too (quiet|soft)) <_>"
        slots: { by: 10 }
      - sentences:
          - "<_> (<lower> <_> (<sound>|<voice>)|(down|less|low) <_> volume) <_>"
          - "<_> (<volume>|(<turn>|keep) (<sound>|it)) <_> [back] (<lower>|down|low|lowered|decreased|reduced) <_>"
          - "<_> [(<speak>|<sound>) <_>] (quieter|softer|more (quiet|quietly|soft|softly)|less (loud|loudly)) <_>"
          - "<_> ((speak|talk) <_> (lower|softly|quietly)|(quiet|quieten) down|not so loud) <_>"
          - "[<it> is|you are|<volume> is] [way|much] too loud"
        slots: { by: -10 }
      - sentences:
          - "(<raise> <sound>|[<turn>] <sound> up) [by] {number:by} [percent]"
          - "(<lower> <sound>|[<turn>] <sound> down) [by] {less:by} [percent]"
  mute:
    data:
      - sentences:
          - "<_> (mute|silence) <_> [(<sound>|<voice>|sounds|yourself|everything|mode|on) <_>]"
          - "<_> (no [more] (speaking|talking|noise)|(be|keep|stay) (quiet|silent) <_> <sound>) <_>"
          - "<_> ([<sound>|yourself] [be|on|to] (mute|muted)|(be|go|stay) silent) <_>"
          - "<_> ((turn|switch|shut) off|shut down|cut|kill|disable|no) (<volume>|[the|your] (speaker|speakers)) <_>"
          - "<_> (<volume>|[the|your] (speaker|speakers)) off <_>"
          - "(turn on|activate|enable) mute [mode]"
        slots: { "on": true }
      - sentences:
          - "(unmute|un mute) <_> [<sound>|yourself]"
          - "((turn|switch) [back] on <volume>|[turn|switch] <volume> [back] on|[turn] mute off|turn off mute|take [it|<sound>] off mute)"
        slots: { "on": false }
  get_volume:
    data:
      - sentences:
          - "(what is|tell me|check) [the|your] [current] volume [level] [set to|at] [now]"
          - "(how (loud is (it|<volume>)|high is <volume>)|is (<volume>|the computer) muted)"
  set_brightness:
    data:
      - sentences:
          - "[<set>|<raise>|<lower>] <brightness> [up|down] [to|at] <percent>"
          - "(dim|brighten) <screen> to <percent>"
  change_brightness:
    data:
      - sentences:
          - "(<raise> <brightness>|[<turn>] <brightness> up|brighten [up] <screen>) <more>"
          - "[make] <screen> <more> brighter"
        slots: { by: 10 }
      - sentences:
          - "(<lower> <brightness>|[<turn>] <brightness> down|(dim|darken) <screen>) <more>"
          - "[make] <screen> <more> (dimmer|darker)"
        slots: { by: -10 }
      - sentences:
          - "(<raise> <brightness>|[<turn>] <brightness> up) [by] {number:by} [percent]"
          - "(<lower> <brightness>|[<turn>] <brightness> down) [by] {less:by} [percent]"
  media:
    data:
      - sentences: ["{playback:action}"]
  read_clipboard:
    data:
      - sentences:
          - "(read [me|out]|show [me]) [the|my] clipboard"
          - "[tell me|read] what is (on|in) [the|my] clipboard"
          - "what did i [just] copy"
  set_timer:
    data:
      - sentences:
          - "[<start>] <a> <timer> <lasting> {duration:seconds} [from now|starting now|now] [(<named>|to) {title:name}]"
          - "[<start>] <a> {duration:seconds} [long] <timer> [set|started] [<named> {title:name}]"
          - "<start> <a> {title:name} <timer> <lasting> {duration:seconds}"
          - "<start> <a> {duration:seconds} {title:name} <timer>"
          - "<start> <a> <timer> <named> {title:name} (for|of) {duration:seconds}"
          - "(set|put) {duration:seconds} (on (a|the|my) <timer>|for [the|my] {title:name})"
          - "(time [me for]|count down [from]) {duration:seconds}"
          - "(tell me|let me know|alert me|notify me) (in {duration:seconds}|when {duration:seconds} (is up|are up|(has|have) passed))"
          - "<_> [<start> <_>] <timer> <_> [<running> <_>] {duration:seconds} <_> [<running>|from now]"
          - "<_> [<start> <_>|in] {duration:seconds} <_> [<start> <_>] <timer> <_> [<running>]"
          - "[<__> <wish> <__>] <timer> <__> {duration:seconds} <__>"
          - "<__> <timer> <__> (set|started) <__> {duration:seconds} <__>"
          - "(<__> <wish> <__> {duration:seconds}|{duration:seconds} is) <__> <timer> <__>"
          - "<_> (<start> <_> <timer>|<timer> <_> (set|started)) <_>" # Pace asks how long
          - "[new] timer"
  timer_length: # after "set a timer"
    data:
      - sentences: ["[for] {duration:seconds}"]
  cancel_timer:
    data:
      - sentences:
          - "<cancel> [the|my|that|this] [{title:name}] <timer>"
          - "<cancel> (the|my) {phrase:name} <timer>"
          - "<cancel> [the|my] <timer> <named> {title:name}"
      - sentences: ["<cancel> ([all [of]|both] <timers>|every timer)"]
        slots: { every: true }
  list_timers:
    data:
      - sentences:
          - "(list|show [me]|check [on]) ([all] <timers>|[the|my] timer)"
          - "(timer status|(what|which) timers (are (running|set|there)|do i have))"
          - "how (much (time|longer)|long) [is|do i have] [left|remaining] on [the|my] [{phrase:@name}] (timer|timers)"
          - "how (much time|long) (is|do i have) (left|remaining)"
          - "how (much (time|longer)|long) (does|has) [the|my] [{phrase:@name}] timer (have|got) [left|to go]"

  open_link:
    data:
      - sentences:
          - "(open [up]|go to|visit|browse to|navigate to|take me to) [the] [website|site|link|page] {address:url}"
  open_file:
    data:
      - sentences:
          - "open [up] [the|my] [<file>] {file_with_ending:name}"
          - "open [up] [the|my] <file> [<called>] {file:name}"
          - "(open [up]|(go [back]|navigate|take me) (to|into)|show [me]) [the|my] {file:name} <file>"
          - "((go [back]|navigate|take me) to|show [me]) [the|my] {place:name}"
          - "go (into|inside) [the|my] {title:name}"
  find_file:
    data:
      - sentences:
          - "(find|locate|(search|look) for|where is) [me] [the|my|a] <file> [<called>|(with|about) [the|my]] {file:name}"
          - "(find|locate|(search|look) for|where is) [the|my] ({file:name} <file>|{file_with_ending:name})"
          - "(find|locate|(search|look) for) my {title:name}"
  close_window:
    data:
      - sentences: ["close (<window>|<it>|[the|this] dialog)", "close <app>"]
  quit_app:
    data:
      - sentences: ["(quit|exit|close) [the|this] <program>", "(quit|exit) <app>"]
  snap_window:
    data:
      - sentences:
          - "{size:place} [<window>|<it>|<app>]"
          - "(snap|tile) [<window>|<it>|<app>] [to|on] [the] {half:place} [half|side] [of the screen]"
          - "(move|put) <window> [to|on] [the] {half:place} [half|side] [of the screen]"
          - "(move|put) (<it>|<app>) (to|on) the {half:place} (half|side) [of the screen]"
      - sentences: ["make <window> (full size|as big as possible|fill the screen)"]
        slots: { place: maximise }
      - sentences: ["hide <window>"]
        slots: { place: minimise }
      - sentences: ["restore (<window>|[the] {app:name} window)"]
        slots: { place: restore }
  switch_to:
    data:
      - sentences:
          - "(switch [back|over] to|focus|go back to) <app>"
          - "(go to|show [me]) [the] {app:name} (<program>|window)"
          - "bring <app> (to the front|forward)"
  open_app:
    data:
      - sentences: ["(open [up]|launch|start [up]|fire up) <app>", "(open|launch|start|run) a [new] {app:name} <program>"]
      - sentences: ["(open|launch|start) a [new] terminal [window]"]
        slots: { name: terminal }

examples:
  press: [click Save, press the OK button, control click Report]
  double_click: [double click Documents, double-click on the first file]
  right_click: [right click Report, right-click on the picture]
  point_at: [point at Save, hover over the logo]
  drag: [drag Report to Archive, drag the photo onto Pictures]
  menu_item: [choose Word Wrap from the Document menu, menu item Preferences]
  set_value: [fill in Name with Ada, set Country to France, tick Remember me]
  select: [select Report, go to the Email field]
  scroll: [scroll down, scroll up two pages, scroll to the top]
  press_keys: [press enter, press control shift s, press tab three times]
  save_as: [save as notes.txt, save it as shopping list]
  shortcut: [select all, copy that, new tab]
  type: [type Hello there., type literally full stop]
  spell: [spell capital a bravo 7, spell x y z]
  scratch_that: [scratch that, strike that]
  replace_text: [replace Monday with Tuesday, change the word big to large]
  select_text: [select the words kind regards, highlight tomorrow]
  delete_text: [delete the word very, remove the phrase of course]
  move_caret: [go back two words, go to the end of the line, delete the last word]
  place_caret: [put the cursor after Dear Ana, insert before Monday]
  dictation: [start dictation, stop dictation]
  type_kept: [type it here, type that here]
  add_word: [add Kubernetes to my vocabulary, add that to the dictionary]
  open_app: [open the calculator, launch Firefox]
  switch_to: [switch to Firefox, go back to the editor]
  close_window: [close this window, close the calculator]
  quit_app: [quit Firefox, quit this app]
  snap_window: [snap this window to the left, maximise, minimise Firefox]
  open_link: [go to example.com, open wikipedia dot org]
  open_file: [open notes.txt, open the Downloads folder]
  find_file: [find the file called budget, where is notes.txt]
  set_volume: [set the volume to 40 percent, volume fifty]
  change_volume: [volume up, turn the volume down by 20]
  mute: [mute, unmute the sound]
  get_volume: ["what's the volume?", "is the sound muted?"]
  set_brightness: [set the brightness to 70 percent, dim the screen to 30]
  change_brightness: [brightness up, make the screen darker]
  media: [pause the music, resume, next track]
  read_clipboard: [read the clipboard, "what's on my clipboard?"]
  set_timer: [set a timer for an hour and a half, start a pasta timer for 9 minutes]
  cancel_timer: [cancel the pasta timer, cancel all timers]
  list_timers: [list my timers, "how long is left on the timer?"]
  undo: [undo that, undo]
  what_can_i_say: ["what can I say?", list the commands]
  enable_accessibility: [turn on accessibility, enable accessibility]
