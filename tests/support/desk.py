"""A private Linux desktop for tests and benchmarks: display, buses, window manager and sound.

Audio played to the `mic_in` sink comes out of `mic`, the default source. The default sink is
`speaker`, and `speaker.monitor` records it.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from ctypes.util import find_library
from pathlib import Path

PROGRAMS = (
    "Xvfb",
    "at-spi-bus-launcher",
    "at-spi2-registryd",
    "chromium",
    "dbus-daemon",
    "dbus-send",
    "mousepad",
    "openbox",
    "pactl",
    "pulseaudio",
    "setxkbmap",
    "xdotool",
    "xrandr",
    "zenity",
)
QT_LIBRARIES = ("EGL", "xcb-cursor", "xcb-icccm", "xcb-keysyms", "xcb-shape", "xkbcommon-x11")
# Distributions keep the AT-SPI daemons off the PATH, each in a different place.
DAEMON_FOLDERS = ("/usr/libexec", "/usr/lib/at-spi2-core", "/usr/lib")
# These would lead a child process back to the developer's own desktop.
HOST_VARIABLES = ("AT_SPI_BUS_ADDRESS", "NO_AT_BRIDGE", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY")
DESK_VARIABLES = (
    "ALSA_CONFIG_PATH",
    "DBUS_SESSION_BUS_ADDRESS",
    "DISPLAY",
    "PULSE_SERVER",
    "XAUTHORITY",
    "XDG_SESSION_TYPE",
)
# Qt and Chromium publish their controls only when told that someone reads them.
FORCED_ACCESSIBILITY = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "ACCESSIBILITY_ENABLED": "1"}
_MICROPHONE = "module-remap-source master=mic_in.monitor source_name=mic"


def missing_programs() -> list[str]:
    programs = [name for name in PROGRAMS if _locate(name) is None]
    return programs + [f"lib{name}" for name in QT_LIBRARIES if find_library(name) is None]


def wait_until(condition, what, seconds=20):
    """Poll `condition` and return its first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.02)
    return value


class Desk:
    """`with Desk() as desk:` starts the desktop. Leaving ends it and all that it spawned.

    With `accessibility=False` it is as most desktops come: the bus runs, but is switched off.
    """

    env: dict[str, str]
    home: Path

    def __init__(self, accessibility=True):
        self.accessibility = accessibility

    def __enter__(self):
        with ExitStack() as self._cleanup:
            # Not pytest's tmp_path: a socket's path must stay under about 100 bytes.
            self._root = Path(
                self._cleanup.enter_context(
                    tempfile.TemporaryDirectory(prefix="desk-", ignore_cleanup_errors=True)
                )
            )
            self._log = self._cleanup.enter_context((self._root / "log").open("ab"))
            self._isolate()
            self._start_display()
            self._start_buses()
            self._start_window_manager()
            self._start_sound()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def spawn(self, *command, **options) -> subprocess.Popen:
        """Start a program that ends with the desk. Its output is logged unless redirected."""
        defaults = {
            "env": self.env,
            "stdin": subprocess.DEVNULL,
            "stdout": self._log,
            "stderr": self._log,
            "start_new_session": True,
        }
        process = subprocess.Popen(command, **defaults | options)
        self._cleanup.callback(end, process)
        return process

    def run(self, *command, **options) -> subprocess.CompletedProcess:
        """Run a program to its end and capture its output as text. Raises if it fails."""
        defaults = {
            "env": self.env,
            "capture_output": True,
            "text": True,
            "check": True,
            "timeout": 60,
        }
        return subprocess.run(command, **defaults | options)

    @contextmanager
    def app(self, *command, **variables):
        """Run a program for the length of a block, which starts once its window has the focus."""
        process = self.spawn(*command, env=self.env | variables)

        def has_focus():
            active = self.run("xdotool", "getactivewindow", "getwindowpid", check=False)
            return active.stdout.strip() == str(process.pid)

        try:
            wait_until(has_focus, f"the window of {command[0]}")
            yield process
        finally:
            end(process)

    def adopt(self, monkeypatch):
        """Point this process at the desk until the test ends."""
        for name in HOST_VARIABLES:
            monkeypatch.delenv(name, raising=False)
        for name in DESK_VARIABLES:
            monkeypatch.setenv(name, self.env[name])

    def recorders(self, application):
        """How many streams of `application` are recording, according to the sound server."""
        streams = self.run("pactl", "list", "source-outputs").stdout
        return streams.count(f'application.name = "{application}"')

    @contextmanager
    def microphone_unplugged(self, returns_at):
        """Within the block, the default source gives no samples and no error."""
        dead = self._load("module-pipe-source", "source_name=dead", f"file={self._root}/dead")
        self.run("pactl", "set-default-source", "dead")
        self.run("pactl", "unload-module", "module-remap-source")
        try:
            yield
        finally:
            self._load(*_MICROPHONE.split(), f"rate={returns_at}")
            self.run("pactl", "set-default-source", "mic")
            self.run("pactl", "unload-module", dead)

    @contextmanager
    def sound_server_down(self):
        end(self._sound_server)
        try:
            yield
        finally:
            self._start_sound()

    def _load(self, *module):
        return self.run("pactl", "load-module", *module).stdout.strip()

    def _isolate(self):
        self.home = self._root / "home"
        self.home.mkdir()
        (self.home / ".Xauthority").touch()
        dropped = {*HOST_VARIABLES, *FORCED_ACCESSIBILITY}
        self.env = {key: value for key, value in os.environ.items() if key not in dropped}
        self.env |= {
            "HOME": str(self.home),
            "XAUTHORITY": str(self.home / ".Xauthority"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "XDG_RUNTIME_DIR": str(self._root),
            "XDG_SESSION_TYPE": "x11",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self._root}/bus",
            "PULSE_SERVER": f"unix:{self._root}/sound",
            "ALSA_CONFIG_PATH": os.devnull,  # no falling back to the real sound card
            "LANG": "C.UTF-8",
            "LC_ALL": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
        }
        if self.accessibility:
            self.env |= FORCED_ACCESSIBILITY

    def _start_display(self):
        options = ("-screen", "0", "1920x1080x24", "-dpi", "96", "-nolisten", "tcp", "-noreset")
        self.env["DISPLAY"] = ":" + self._serve("Xvfb", "-displayfd", "1", *options)

    def _start_buses(self):
        address = self.env["DBUS_SESSION_BUS_ADDRESS"]
        self._serve("dbus-daemon", "--session", "--print-address", f"--address={address}")
        switch = f"--a11y={self.accessibility:d}"
        self.spawn(_locate("at-spi-bus-launcher"), "--launch-immediately", switch)
        self._wait_for_name("--session", "org.a11y.Bus")
        self.spawn(_locate("at-spi2-registryd"))
        address = self._call("--session", "org.a11y.Bus", "/org/a11y/bus", "GetAddress").strip()
        self._wait_for_name(f"--bus={address}", "org.a11y.atspi.Registry")

    def _start_window_manager(self):
        # Openbox claims the screen before it can manage windows; --startup runs once it can.
        ready = self._root / "openbox-ready"
        self.spawn("openbox", "--sm-disable", "--startup", f"touch {ready}")
        wait_until(ready.exists, "the window manager")

    def _start_sound(self):
        sink = "load-module module-null-sink rate=48000 norewinds=1"
        script = self._root / "sound.pa"
        script.write_text(
            f"{sink} sink_name=speaker sink_properties=device.description=speaker\n"
            f"{sink} sink_name=mic_in sink_properties=device.description=mic_in channels=1\n"
            f"load-module {_MICROPHONE} source_properties=device.description=mic\n"
            "set-default-sink speaker\n"
            "set-default-source mic\n"
            f"load-module module-native-protocol-unix auth-anonymous=1 socket={self._root}/sound\n"
        )
        options = ("--exit-idle-time=-1", "--high-priority=no", "--realtime=no")
        command = ("pulseaudio", "-n", f"--file={script}", "--use-pid-file=no", *options)
        self._sound_server = self.spawn(*command)
        wait_until(lambda: self.run("pactl", "info", check=False).returncode == 0, "PulseAudio")

    def _serve(self, *command):
        """Start a server that prints its address once it listens, and return the address."""
        server = self.spawn(*command, stdout=subprocess.PIPE, text=True)
        self._cleanup.callback(server.stdout.close)
        if address := server.stdout.readline().strip():
            return address
        raise RuntimeError(f"{command[0]} did not start: {(self._root / 'log').read_text()}")

    def _wait_for_name(self, bus, name):
        question = (bus, "org.freedesktop.DBus", "/", "NameHasOwner", f"string:{name}")
        wait_until(lambda: "true" in self._call(*question), name)

    def _call(self, bus, service, path, method, *arguments):
        target = (f"--dest={service}", path, f"{service}.{method}")
        return self.run("dbus-send", bus, "--print-reply=literal", *target, *arguments).stdout


def end(process):
    """End a spawned program and its children: politely, then by force."""
    for sign in (signal.SIGTERM, signal.SIGKILL):
        # Once a process is reaped its id may belong to someone else.
        if process.returncode is not None:
            return
        try:
            os.killpg(process.pid, sign)
        except ProcessLookupError:  # it was spawned without a group of its own
            process.send_signal(sign)
        with suppress(subprocess.TimeoutExpired):
            process.wait(3)


def _locate(program):
    return shutil.which(program) or shutil.which(program, path=os.pathsep.join(DAEMON_FOLDERS))
