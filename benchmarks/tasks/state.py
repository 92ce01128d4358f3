"""What is true on the desktop, read with none of Pace's code."""

import json
import re
import sys
from urllib.parse import unquote

from benchmarks.tasks import odt
from benchmarks.tasks.suite import HERE

SCREEN_WIDTH = 1920


def read(stage):
    ask, windows = stage.output, stage.windows()
    return {
        "files": _files(stage.home),
        "text": ask(sys.executable, "-P", HERE / "editors.py"),
        **page(stage),
        "title": stage.title(),
        "windows": "\n".join(ask("xdotool", "getwindowname", each) for each in windows),
        "place": _place(ask, windows[0]) if windows else "",
        "volume": int(re.search(r"(\d+)%", ask("pactl", "get-sink-volume", "speaker"))[1]),
        "muted": "yes" in ask("pactl", "get-sink-mute", "speaker"),
        "timers": [seconds for (seconds,) in stage.query("SELECT seconds FROM timers ORDER BY 1")],
        "clipboard": ask("xclip", "-selection", "clipboard", "-out"),
    }


def page(stage):
    reports = re.findall(r'STATE=(\S+)"', stage.browser_log.read_text(errors="replace"))
    return json.loads(unquote(reports[-1])) if reports else {"fields": {}, "did": [], "scrolled": 0}


def _files(home):
    files = {}
    for path in home.glob("[!.]*"):
        for each in (path, *path.rglob("[!.]*")):
            name = each.relative_to(home).as_posix().lower()
            if each.is_dir():
                files[name + "/"] = ""
            else:
                is_odt = each.suffix == ".odt"
                files[name] = odt.read(each) if is_odt else each.read_text(errors="replace")
    return files


def _place(ask, window):
    flags = ask("xprop", "-id", window, "_NET_WM_STATE")
    if "HIDDEN" in flags:
        return "minimised"
    if "MAXIMIZED_VERT" in flags and "MAXIMIZED_HORZ" in flags:
        return "maximised"
    geometry = dict(
        re.findall(r"(\w+)=(\S+)", ask("xdotool", "getwindowgeometry", "--shell", window))
    )
    for side, x in (("left", 0), ("right", SCREEN_WIDTH / 2)):
        if abs(int(geometry["X"]) - x) + abs(int(geometry["WIDTH"]) - SCREEN_WIDTH / 2) < 40:
            return side
    return "free"
