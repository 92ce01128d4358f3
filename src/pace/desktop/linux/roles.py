"""AT-SPI's numbers for roles (AtspiRole), and what they are to Pace."""

from pace.core.elements import Role

ROLES = {
    2: Role.TEXT,  # alert
    7: Role.CHECKBOX,
    8: Role.MENU_ITEM,  # check menu item
    10: Role.CELL,  # column header
    11: Role.COMBO_BOX,
    26: Role.IMAGE,  # icon
    27: Role.IMAGE,
    29: Role.TEXT,  # label
    32: Role.ITEM,
    33: Role.MENU,
    35: Role.MENU_ITEM,
    37: Role.TAB,
    40: Role.PASSWORD,
    43: Role.BUTTON,
    44: Role.RADIO,
    45: Role.MENU_ITEM,  # radio menu item
    47: Role.CELL,  # row header
    51: Role.SLIDER,
    52: Role.FIELD,  # spin button
    54: Role.TEXT,  # status bar
    56: Role.CELL,
    57: Role.CELL,  # table column header
    58: Role.CELL,  # table row header
    60: Role.FIELD,  # terminal
    61: Role.FIELD,  # text
    62: Role.TOGGLE,
    64: Role.TEXT,  # tool tip
    73: Role.TEXT,  # paragraph
    79: Role.FIELD,  # entry
    83: Role.HEADING,
    88: Role.LINK,
    91: Role.ITEM,  # tree item
    101: Role.TEXT,  # notification
    116: Role.TEXT,  # static
    129: Role.BUTTON,  # menu button
    130: Role.CHECKBOX,  # switch
}
COMBO_BOX, FILLER, ICON, MENU, MENU_BAR = 11, 20, 26, 33, 34
TERMINAL, TOOL_BAR, WEB_PAGE, STATIC = 60, 63, 95, 116
BLOCKS = frozenset({73, 85})  # paragraph, section

MENU_ITEMS = frozenset(number for number, role in ROLES.items() if role is Role.MENU_ITEM)
MENUS = MENU_ITEMS | {11, 33, 34, 41}  # with combo box, menu, menu bar and popup menu
DIALOGS = frozenset({2, 16, 19})  # alert, dialog, file chooser
POPUPS = frozenset({33, 41, 69})  # menu, popup menu, undecorated window
# These cut off their content: filler, list, scroll pane, table, two trees, viewport, list box.
VIEWPORTS = frozenset({20, 31, 49, 55, 65, 66, 68, 98, WEB_PAGE})
# Their children open outside them. A tab's child is its page, which the window still bounds.
OPENERS = frozenset(n for n, role in ROLES.items() if role.pressable and role is not Role.TAB)
# Some toolkits put the text of these in children, and others in the node itself.
HOLDERS = frozenset(
    number
    for number, role in ROLES.items()
    if role in (Role.TEXT, Role.HEADING, Role.CELL, Role.ITEM) and number != STATIC
)
