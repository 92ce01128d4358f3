"""Sets a task's scene on the private desktop, and clears it away."""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager, suppress

from benchmarks.tasks import odt
from benchmarks.tasks.suite import HERE
from tests.support.apps import CHROMIUM_FLAGS, WRITER_SETTINGS
from tests.support.desk import end, wait_until
from tests.support.program import Pace

FOLDERS = ("Documents", "Downloads", "Pictures")
SETTLING_SECONDS = {"writer": 1, "chromium": 0.5}  # from the window's title to its controls
DEFAULT_APPS = """[Default Applications]
text/plain=org.xfce.mousepad.desktop
inode/directory=pcmanfm.desktop
x-scheme-handler/http=chromium.desktop
x-scheme-handler/https=chromium.desktop
"""


class Stage:
    """Apps keep their settings in the desk's home, so those that Pace opens have the same."""

    def __init__(self, desk):
        self.desk, self.home = desk, desk.home
        self.pace = Pace(desk.env, self.home / ".pace")
        self.browser_log = self.home / ".browser/log"
        browser = (
            *("chromium", *CHROMIUM_FLAGS, "--force-renderer-accessibility"),
            *(f"--user-data-dir={self.browser_log.parent}", "--enable-logging"),
            f"--log-file={self.browser_log}",
        )
        self._commands = {
            "mousepad": ("mousepad",),
            "galculator": ("galculator",),
            "pcmanfm": ("env", "GTK_MODULES=gail:atk-bridge", "pcmanfm"),
            "writer": ("soffice", "--nologo", "--norestore", "--nolockcheck", "--writer"),
            "chromium": browser,
        }
        self._furnish(browser)

    @contextmanager
    def set(self, task):
        self._clear()
        for name, text in task.files.items():
            self._write(name, text)
        with ExitStack() as stack:
            stack.callback(self._close_windows)
            if task.app:
                opened = [self.home / task.open] if task.open else []
                process = self.desk.spawn(*self._commands[task.app], *opened, cwd=self.home)
                stack.callback(end, process)
                wait_until(lambda: self._has_started(task), task.app, 90)
                time.sleep(SETTLING_SECONDS.get(task.app, 0.3))
            yield

    def windows(self):
        listed = self.output("xprop", "-root", "_NET_CLIENT_LIST")
        return listed.partition("#")[2].replace(",", " ").split()

    def title(self):
        return self.output("xdotool", "getactivewindow", "getwindowname")

    def output(self, *command):
        return self.desk.run(*command, check=False, errors="replace", timeout=20).stdout.rstrip()

    def query(self, statement):
        """On Pace's database, which is the only place where a timer shows before it rings."""
        if not (path := self.pace.home / "pace.db").exists():
            return []
        with closing(sqlite3.connect(path)) as database, database:
            is_made = database.execute("PRAGMA table_info(timers)").fetchall()
            return database.execute(statement).fetchall() if is_made else []

    def _has_started(self, task):
        if task.app == "chromium" and task.open:
            return self.title() and "STATE=" in self.browser_log.read_text(errors="replace")
        return self.title().endswith("Writer") if task.app == "writer" else self.title()

    def _furnish(self, browser):
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}">'
            f"<value>{value}</value></prop></item>"
            for path, name, value in WRITER_SETTINGS
        )
        self._write(
            ".config/libreoffice/4/user/registrymodifications.xcu",
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>',
        )
        self._write(".config/mimeapps.list", DEFAULT_APPS)
        folders = (f'XDG_{name.upper()}_DIR="$HOME/{name}"\n' for name in FOLDERS)
        self._write(".config/user-dirs.dirs", "".join(folders).replace("DOWNLOADS", "DOWNLOAD"))
        command = " ".join(f'"{word}"' for word in browser)  # one that reaches no network
        self._write(
            ".local/share/applications/chromium.desktop",
            "[Desktop Entry]\nType=Application\nName=Chromium Web Browser\n"
            f"GenericName=Web Browser\nCategories=Network;WebBrowser;\nExec={command} %U\n",
        )

    def _write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        elif path.suffix == ".odt":
            odt.write(path, text)
        elif path.suffix == ".html":
            path.write_text(f"\ufeff{text}<script>{(HERE / 'page.js').read_text()}</script>")
        else:
            path.write_text(text, encoding="utf-8")

    def _clear(self):
        leftovers = (".browser", ".config/galculator", ".config/pcmanfm", ".local/share/Mousepad")
        for path in (*self.home.glob("[!.]*"), *(self.home / name for name in leftovers)):
            if path.is_file():
                path.unlink()
            shutil.rmtree(path, ignore_errors=True)
        for name in FOLDERS:
            (self.home / name).mkdir()
        self._write(".browser/log", "")
        self.query("DELETE FROM timers")
        self.desk.run("pactl", "set-sink-volume", "speaker", "50%")
        self.desk.run("pactl", "set-sink-mute", "speaker", "0")

    def _close_windows(self):
        """Those of the apps that Pace opened, which would outlive it."""
        for window in self.windows():
            with suppress(ValueError, ProcessLookupError):
                os.kill(int(self.output("xdotool", "getwindowpid", window)), signal.SIGKILL)
        wait_until(lambda: not self.windows(), "the windows to close")
