"""Installed apps, from their desktop entries. GLib's `gio` starts them as the desktop would."""

import asyncio
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from shutil import which
from subprocess import DEVNULL, PIPE

from desktop_entry_lib import DesktopEntry, TranslatableKey
from platformdirs import site_data_dir, user_data_dir

from pace.core.errors import UnavailableError
from pace.desktop.system import App

# Pace's settings and keys, its Python's, and what `pace/__init__.py` sets for the engines.
PRIVATE = re.compile(
    r"(PACE|HF|ORT|GOMP|OPENBLAS)_.*|(VIRTUAL_ENV|PYTHON).*|.*_(KEY|TOKEN|SECRET|PASSWORD)(_.*)?"
)
# GTK's switches for hiding its controls, then Chromium's, Firefox's and Qt's for showing theirs.
HIDING = ("NO_AT_BRIDGE", "GTK_A11Y")
SHOWING = ("ACCESSIBILITY_ENABLED", "GNOME_ACCESSIBILITY", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON")
GTK_2_BRIDGE = "gail:atk-bridge"
GIO_SECONDS = 10


class DesktopApps:
    async def installed(self, language: str) -> list[App]:
        return await asyncio.to_thread(lambda: list(_installed(language)))

    async def default_for(self, media_type: str) -> str | None:
        gio = await _gio("mime", media_type, stdout=PIPE)
        answer, _ = await gio.communicate()
        # Only the line that names the default is not indented, whatever its language.
        found = re.match(r".*\s(\S+)\.desktop$", os.fsdecode(answer), re.MULTILINE)
        return found[1] if found else None

    async def launch(self, app: App) -> bool:
        path = (await asyncio.to_thread(_entries)).get(app.id)
        return path is not None and await _start("launch", str(path))

    async def open(self, uri: str) -> bool:
        return await _start("open", uri)


def _entries() -> dict[str, Path]:
    """By id. The user's own come last, to replace the system's."""
    shared = site_data_dir(multipath=True).split(os.pathsep)
    folders = (Path(each, "applications") for each in (*reversed(shared), user_data_dir()))
    return {
        "-".join(path.relative_to(folder).with_suffix("").parts): path
        for folder in folders
        for path in sorted(folder.rglob("*.desktop"))
    }


def _installed(language: str) -> Iterator[App]:
    for id, path in _entries().items():
        with suppress(OSError, ValueError, KeyError):  # one broken entry hides no other
            if app := _read(id, path, path.stat().st_mtime_ns, language):
                yield app


@lru_cache(maxsize=4096)
def _read(id: str, path: Path, _version: int, language: str) -> App | None:
    entry = DesktopEntry.from_string(path.read_text("utf-8", "replace"))
    if not _is_in_menu(entry):
        return None

    def both(key: TranslatableKey) -> tuple[str, ...]:
        texts = (key.translations.get(language), key.default_text)
        return tuple(dict.fromkeys(text.strip() for text in texts if text))

    # With arguments, the program may be an interpreter, a sandbox or a whole suite.
    command = entry.get_command()
    program = Path(command[0]).name if len(command) == 1 else None
    programs = (entry.StartupWMClass, id, id.rpartition(".")[2], program)
    return App(
        id=id,
        names=both(entry.Name),
        programs=tuple(dict.fromkeys(each.lower() for each in programs if each)),
        generic_names=both(entry.GenericName),
        keywords=(*entry.Keywords.translations.get(language, ()), *entry.Keywords.default_list),
        categories=frozenset(entry.Categories),
        in_terminal=bool(entry.Terminal),
    )


def _is_in_menu(entry: DesktopEntry) -> bool:
    # The library's `should_show` splits this variable at the wrong sign.
    desktops = set(os.environ.get("XDG_CURRENT_DESKTOP", "").split(":"))
    return bool(
        entry.Type == "Application"
        and entry.Name.default_text
        and not (entry.Hidden or entry.NoDisplay or desktops & set(entry.NotShowIn))
        and (not entry.OnlyShowIn or desktops & set(entry.OnlyShowIn))
        and (not entry.TryExec or which(entry.TryExec))
    )


async def _start(verb: str, target: str) -> bool:
    gio = await _gio(verb, target, stdout=DEVNULL)  # the app inherits gio's streams
    with suppress(TimeoutError):  # gio waits for an app that the bus starts
        await asyncio.wait_for(gio.wait(), GIO_SECONDS)
    return not gio.returncode


async def _gio(*arguments: str, stdout: int) -> asyncio.subprocess.Process:
    try:
        return await asyncio.create_subprocess_exec(
            "gio",
            *arguments,
            stdin=DEVNULL,
            stdout=stdout,
            stderr=DEVNULL,
            cwd=Path.home(),
            env=_environment(),
            start_new_session=True,
        )
    except OSError as error:
        raise UnavailableError(
            "Pace cannot open apps and files because `gio` does not start; "
            "install GLib's tools (libglib2.0-bin on Debian)."
        ) from error


def _environment() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if not PRIVATE.fullmatch(k) and k not in HIDING}
    own = str(Path(sys.prefix, "bin")) if sys.prefix != sys.base_prefix else None
    path = os.pathsep.join(folder for folder in os.get_exec_path() if folder != own)
    modules = ":".join(filter(None, (kept.get("GTK_MODULES"), GTK_2_BRIDGE)))
    return kept | dict.fromkeys(SHOWING, "1") | {"PATH": path, "GTK_MODULES": modules}
