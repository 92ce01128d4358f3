"""Real apps on a `Desk`.

Each block starts once the window has the focus, and yields the process. An app may need a moment
more to paint and to publish its controls, so wait for what you expect to see.
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.desk import end, wait_until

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
WRITER_SETTINGS = (
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Common/Misc", "FirstRun", "false"),
    ("Office.Recovery/RecoveryInfo", "Enabled", "false"),
    ("Setup/Office", "ooSetupInstCompleted", "true"),
    ("Setup/Product", "ooSetupLastVersion", "99.9"),  # or a bar offers the release notes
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
        title = _title(desk)
        return title and not title.startswith("Untitled - ")

    # The byte order mark names the encoding for a page that does not.
    with _file(desk, "page.html", "\ufeff" + html) as page:
        flags.append(f"--user-data-dir={page.parent}/profile")
        with desk.app("chromium", *flags, page.as_uri()) as process:
            wait_until(has_loaded, "the page")
            yield process


@contextmanager
def writer(desk, document=None):
    """LibreOffice Writer with a new profile, showing the file at `document` or a blank page."""
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}">'
        f"<value>{value}</value></prop></item>"
        for path, name, value in WRITER_SETTINGS
    )
    settings = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    with _file(desk, "user/registrymodifications.xcu", settings) as file:
        profile = f"-env:UserInstallation={file.parents[1].as_uri()}"
        command = ("soffice", profile, "--nologo", "--norestore", "--nolockcheck")
        variables = {"SAL_USE_VCLPLUGIN": "gtk3"}
        process = desk.spawn(*command, document or "--writer", env=desk.env | variables)
        try:  # the window is a grandchild's
            wait_until(lambda: _title(desk).endswith("LibreOffice Writer"), "Writer", seconds=60)
            yield process
        finally:
            end(process)


@contextmanager
def calculator(desk):
    """Galculator."""
    with _with_own_settings(desk, "galculator") as process:
        yield process


@contextmanager
def files(desk, folder):
    """PCManFM, showing `folder` as icons."""
    bridge = {"GTK_MODULES": "gail:atk-bridge"}  # as a session sets it for GTK 2
    with _with_own_settings(desk, "pcmanfm", "--no-desktop", folder, **bridge) as process:
        yield process


@contextmanager
def terminal(desk, folder=None):
    """LXTerminal, with a shell in `folder` or the desk's home. Its prompt is "$ "."""
    options = (f"--working-directory={folder or desk.home}", "--command=env PS1='$ ' sh")
    with _with_own_settings(desk, "lxterminal", "--no-remote", *options) as process:
        yield process


@contextmanager
def _with_own_settings(desk, *command, **variables):
    with (
        tempfile.TemporaryDirectory(dir=desk.home, ignore_cleanup_errors=True) as folder,
        desk.app(*command, XDG_CONFIG_HOME=folder, **variables) as process,
    ):
        yield process


def _title(desk):
    return desk.run("xdotool", "getactivewindow", "getwindowname", check=False).stdout.strip()


@contextmanager
def _file(desk, name, text):
    with tempfile.TemporaryDirectory(dir=desk.home, ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        yield path
