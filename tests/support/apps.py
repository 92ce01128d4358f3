"""Real apps on a `Desk`, one for each toolkit.

Each block starts once the window has the focus, and yields the process. An app may need a moment
more to paint and to publish its controls, so wait for what you expect to see.
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.desk import wait_until

NOTES = """Notes from the budget review

The third quarter closed four percent under plan.
Call the printer on +1 202 555 0143 about the late invoice.
Send the slides to finance@example.com by 12 March 2027.
"""
CHROMIUM_FLAGS = (
    "--start-maximized",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--disable-gpu",
    "--no-sandbox",  # it cannot start as root or in most containers, and the pages are our own
    "--test-type",  # no bar that warns of the flag above
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


@contextmanager
def gtk(desk, dark=False, text=NOTES, scale=1):
    """Mousepad, showing `text` as notes.txt."""
    variables = {"GTK_THEME": "Adwaita:dark" if dark else "Adwaita", "GDK_SCALE": str(scale)}
    with _file(desk, "notes.txt", text) as notes:
        # Its own folders, or the next one would offer to restore this one's session.
        variables |= {"XDG_DATA_HOME": str(notes.parent), "XDG_CONFIG_HOME": str(notes.parent)}
        with desk.app("mousepad", "--disable-server", notes, **variables) as process:
            yield process


@contextmanager
def qt(desk, dark=False, scale=1, endless=False):
    """The form in qt_form.py. Its password is "hunter2-secret". `endless` adds 2^30 cells."""
    command = (sys.executable, Path(__file__).with_name("qt_form.py"), "dark" if dark else "light")
    with desk.app(*command, *["endless"] * endless, QT_SCALE_FACTOR=str(scale)) as process:
        yield process


@contextmanager
def chromium(desk, html, dark=False, scale=1):
    """A maximised browser with a new profile, showing `html`. It reaches no network."""
    flags = [*CHROMIUM_FLAGS, f"--force-device-scale-factor={scale}"]
    if desk.accessibility:
        flags.append("--force-renderer-accessibility")
    if dark:
        flags.append("--force-dark-mode")
        html += "<style>:root { color-scheme: dark }</style>"

    def has_loaded():
        title = desk.run("xdotool", "getactivewindow", "getwindowname", check=False).stdout
        return title and not title.startswith("Untitled - ")

    # The byte order mark names the encoding for a page that does not.
    with _file(desk, "page.html", "\ufeff" + html) as page:
        flags.append(f"--user-data-dir={page.parent}/profile")
        with desk.app("chromium", *flags, page.as_uri()) as process:
            wait_until(has_loaded, "the page")
            yield process


@contextmanager
def _file(desk, name, text):
    with tempfile.TemporaryDirectory(dir=desk.home, ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8")
        yield path
