"""Running `pace`, and other programs that report in lines, as a user would."""

import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from pace.core import paths
from tests.support.desk import end

PACE = str(Path(sys.executable).with_name("pace"))


class Program:
    def __init__(self, process):
        self.process = process
        self.output = []
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def expect(self, start, seconds=60):
        """Skip to the next line that begins with `start`, and return the rest of it."""
        deadline = time.monotonic() + seconds
        try:
            while (line := self._lines.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                if line.startswith(start):
                    return line.removeprefix(start).strip()
        except queue.Empty:
            pass
        raise TimeoutError(f"No line began with {start!r}:\n{''.join(self.output[-30:])}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line)
            self._lines.put(line)
        self._lines.put(None)


@contextmanager
def running(*command, env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, env=env, text=True, start_new_session=True, **pipes)
    try:
        yield Program(process)
    finally:
        end(process)


def pace_env(base, home):
    """An environment with settings and data in `home`, and the models of the real cache."""
    Path(home).mkdir(parents=True, exist_ok=True)
    settings = Path(home, "settings.toml")
    if not settings.exists():  # the same models on any hardware
        settings.write_text(
            'language = "en"\nplanner.model = "smollm2-360m"\n'
            'speech_to_text.model = "whisper-base"\ntext_to_speech.model = "piper-ljspeech"\n'
        )
    return {**base, "PACE_HOME": str(home), "PACE_MODELS": str(paths.models_folder())}


@contextmanager
def assistant(env, prefix=()):
    with running(*prefix, PACE, "run", env=env) as program:
        program.expect("Pace is ready", seconds=900)  # the first run downloads
        yield program
