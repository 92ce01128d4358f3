"""A home folder and an applications menu of a test's own, so that it starts only what it adds."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

SHARED = Path("/usr/share")
RECORDER = """
import json, os, sys
streams = [os.readlink(f"/proc/self/fd/{number}") for number in range(3)]
start = dict(arguments=sys.argv[1:], environment=dict(os.environ), streams=streams)
with open(f"{__file__}.{os.getpid()}", "w") as file:
    json.dump(start | {"session": os.getsid(0)}, file)
os.rename(file.name, file.name + ".json")
"""


class Menu:
    def __init__(self, folder):
        self.home, self._shared = folder / "home", folder / "share"
        self.entries = self._shared / "applications"
        self.entries.mkdir(parents=True)
        self.home.mkdir(exist_ok=True)
        for name in ("mime", "glib-2.0", "icons"):
            (self._shared / name).symlink_to(SHARED / name)

    def adopt(self, monkeypatch):
        variables = {
            "HOME": self.home,
            "XDG_CACHE_HOME": self.home / ".cache",
            "XDG_CONFIG_HOME": self.home / ".config",
            "XDG_DATA_HOME": self.home / ".local/share",
            "XDG_STATE_HOME": self.home / ".local/state",
            "XDG_RUNTIME_DIR": self.home,
            "XDG_DATA_DIRS": self._shared,
            "XDG_CONFIG_DIRS": self._shared,
            "GSETTINGS_BACKEND": "memory",
            "LC_ALL": "C.UTF-8",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    def add(self, name, command, *lines):
        lines = ("[Desktop Entry]", "Type=Application", f"Name={name}", f"Exec={command}", *lines)
        (self.entries / f"{name.lower()}.desktop").write_text("\n".join(lines) + "\n")
        self._index()

    def add_installed(self, *ids):
        for id in ids:
            shutil.copy(SHARED / "applications" / f"{id}.desktop", self.entries)
        self._index()

    def add_recorder(self, name, opens):
        """An app with no window, which only notes how it was started."""
        script = self._shared / "recorder.py"
        script.write_text(RECORDER)
        self.add(
            name, f'"{sys.executable}" "{script}" %u', f"MimeType={opens};", "Categories=Utility;"
        )

    def starts(self):
        return [json.loads(path.read_text()) for path in self._shared.glob("recorder.py.*.json")]

    def _index(self):
        subprocess.run(["update-desktop-database", "--quiet", self.entries], check=True)
