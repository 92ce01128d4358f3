"""Running `pace`, and other programs that report in lines, as a user would."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import pytest

from pace.core import paths
from tests.support.desk import HOST_VARIABLES, end, wait_until

PACE = str(Path(sys.executable).with_name("pace"))
MODELS = {
    "planner": "smollm2-360m",
    "speech_to_text": "whisper-base",
    "text_to_speech": "piper-ljspeech",
}


class Pace:
    """The `pace` command, with a home of its own."""

    def __init__(self, base_env, home, settings=None):
        self.home = home
        self.env = pace_env(base_env, home, settings)

    def __call__(self, *arguments, input="", **options):
        defaults = {"env": self.env, "capture_output": True, "text": True, "timeout": 120}
        result = subprocess.run([PACE, *arguments], input=input, **defaults | options)
        assert "Traceback" not in str(result.stderr), result.stderr
        return result

    def lines(self, *arguments, status=0, **options):
        """The objects that the command prints with --json."""
        result = self(*arguments, "--json", **options)
        assert result.returncode == status, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    def json(self, *arguments, **options):
        [line] = self.lines(*arguments, **options)
        return line

    def error(self, *arguments, status, **options):
        """The one line of a command that fails."""
        result = self(*arguments, **options)
        assert result.returncode == status, result.stderr
        [line] = result.stderr.splitlines()
        assert line.startswith("Error: ")
        return line


class Program:
    def __init__(self, process, keyboard, screen):
        self.process = process
        self._keyboard = keyboard
        self.output = []
        self._line = ""
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[screen], daemon=True).start()

    def expect(self, start, seconds=60):
        """Skip to the next line that begins with `start`, and return the rest of it."""
        deadline = time.monotonic() + seconds
        try:
            while (
                line := self._lines.get(timeout=max(0, deadline - time.monotonic()))
            ) is not None:
                if line.startswith(start):
                    return line.removeprefix(start).strip()
        except queue.Empty:
            pass
        raise TimeoutError(f"No line began with {start!r}:\n{''.join(self.output[-30:])}")

    def reply(self):
        """What the assistant says next, once that turn has ended."""
        text = self.expect("Pace:")
        self.expect("BUDGET=")
        return text

    def wait_for_prompt(self):
        """For a question that leaves the cursor on its line."""
        wait_until(lambda: self._line.endswith(": "), "a prompt", 60)

    def skip(self):
        """Have `expect` pass over all that has been printed so far."""
        while not self._lines.empty():
            self._lines.get()

    def type(self, line, end="\n"):
        print(line, end=end, file=self._keyboard, flush=True)

    def _read(self, screen):
        with suppress(OSError), screen:  # a terminal ends with an error
            while character := screen.read(1):
                self._line += character
                if character == "\n":
                    line, self._line = click.unstyle(self._line), ""
                    self.output.append(line)
                    self._lines.put(line)
        self._lines.put(None)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"This needs {program}.")


@contextmanager
def running(*command, env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, env=env, text=True, start_new_session=True, **pipes)
    try:
        yield Program(process, process.stdin, process.stdout)
    finally:
        end(process)


@contextmanager
def at_terminal(*command, env):
    """Like `running`, at a terminal of its own, where Ctrl+C and Ctrl+D are keys."""
    ours, theirs = os.openpty()
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    process = subprocess.Popen([sys.executable, "-c", login, *command], env=env, stdin=theirs)
    try:
        with os.fdopen(ours, "w") as keyboard:
            os.close(theirs)
            yield Program(process, keyboard, os.fdopen(os.dup(ours)))
    finally:
        end(process)


def pace_env(base, home, settings=None):
    """An environment with settings and data in `home`, and the same models on any hardware."""
    Path(home).mkdir(parents=True, exist_ok=True)
    models = {f"{role}.model": name for role, name in MODELS.items()}
    chosen = {"language": "en", **models, **(settings or {})}
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in chosen.items())
    Path(home, "settings.toml").write_text("".join(lines))
    return {**base, "PACE_HOME": str(home), "PACE_MODELS": str(paths.models_folder())}


def headless(folder):
    """An environment that leads to no display, bus or sound device, as on a server."""
    hidden = ("DISPLAY", "XDG_SESSION_TYPE", *HOST_VARIABLES)
    return {name: value for name, value in os.environ.items() if name not in hidden} | {
        "ALSA_CONFIG_PATH": os.devnull,
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        "PULSE_SERVER": f"unix:{folder}/no-sound",
    }


@contextmanager
def assistant(env, prefix=()):
    with running(*prefix, PACE, "run", env=env) as program:
        program.expect("Pace is ready", seconds=900)  # the first run downloads
        yield program


@contextmanager
def dialog(desk, pace, text="Shall we go on?"):
    """A real dialog, once Pace sees it. It exits with 0 if its Continue button is pressed."""
    with desk.app("zenity", "--question", f"--text={text}", "--ok-label=Continue") as zenity:
        plan = ("ask", "--dry-run", "--silent", "click continue")
        wait_until(lambda: "I would" in pace(*plan).stdout, "the dialog's controls")
        yield zenity
