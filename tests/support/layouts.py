"""Keyboard layouts for a `Desk`, and a text that none of them has all the keys for."""

from contextlib import contextmanager

AWKWARD_TEXT = "Zoë, lazy quiz: 5 €. ok😀 Привет, ЁЖ 你好 ^~`@<|É"
CAPS_LOCK = ("xdotool", "key", "66")
NEXT_GROUP = ("xdotool", "key", "135")
# Each is what `setxkbmap` is given, and a command that switches something on, and then off.
LAYOUTS = {
    "us": ("us", None),
    "de": ("de", None),
    "fr": ("fr", None),
    "ru": ("ru", None),
    "dvorak": ("us -variant dvorak", None),
    "second group": ("us,ru -option grp:menu_toggle", NEXT_GROUP),
    "caps lock": ("us", CAPS_LOCK),
}


@contextmanager
def layout(desk, name):
    options, switch = LAYOUTS[name]
    desk.run("setxkbmap", *options.split())
    if switch:
        desk.run(*switch)
    try:
        yield
    finally:
        if switch:
            desk.run(*switch)
        desk.run("setxkbmap", "us", "-variant", "", "-option", "")
