"""A person at the private desktop: holds the key, talks into the microphone, hears the speaker."""

import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager

import numpy as np
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from tests.support.desk import end, wait_until
from tests.support.voices import RATE, hum, silence

AUDIBLE = 0.01
_FORMAT = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
_ROOM_LEVEL = 0.001  # about 35 dB under the voice: real microphones are never silent


class Tap:
    """Records a source, and knows when each sample arrived."""

    def __init__(self, desk, source):
        command = ("parec", *_FORMAT, "--latency-msec=10", f"--device={source}")
        self._process = desk.spawn(*command, stdout=subprocess.PIPE, bufsize=0)
        self._blocks = []
        threading.Thread(target=self._read, daemon=True).start()
        wait_until(lambda: self._blocks, f"sound from {source}")

    def close(self):
        end(self._process)

    def since(self, moment):
        """The audio from `moment` on."""
        blocks = [block for arrived, block in self._blocks if arrived > moment]
        return np.concatenate(blocks) if blocks else silence(0)

    def audible(self, moment):
        """The times of the first and the last audible sample since `moment`, or None."""
        times = [
            arrived - (len(block) - index) / RATE
            for arrived, block in self._blocks
            if arrived > moment
            for index in np.flatnonzero(np.abs(block) > AUDIBLE)[:1]
        ]
        return (times[0], times[-1]) if times else None

    def forget(self):
        self._blocks.clear()

    def _read(self):
        while data := self._process.stdout.read(4096):
            self._blocks.append((time.monotonic(), np.frombuffer(data, np.float32)))


class Room:
    def __init__(self, desk):
        self._desk = desk

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self._display = Display(self._desk.env["DISPLAY"])
            self._cleanup.callback(self._display.close)
            self._microphone = Tap(self._desk, "mic_in.monitor")
            self._cleanup.callback(self._microphone.close)
            self.speaker = Tap(self._desk, "speaker.monitor")
            self._cleanup.callback(self.speaker.close)
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    @contextmanager
    def holding(self, *keys):
        codes = [
            self._display.keysym_to_keycode(XK.string_to_keysym(key))
            for key in keys or ("Control_L", "Alt_L")
        ]
        self._send(X.KeyPress, codes)
        try:
            yield
        finally:
            self._send(X.KeyRelease, codes)

    def play(self, sound):
        """Play all of `sound` into the microphone, just as it is."""
        self._desk.run("pacat", *_FORMAT, "--device=mic_in", input=sound.tobytes(), text=False)

    def say(self, speech, then_wait=0.2):
        """Play `speech`, and return `then_wait` seconds after its last sample reaches the mic."""
        padded = np.concatenate([silence(0.25), speech, silence(0.8)])
        sound = padded + hum(len(padded) / RATE + 1, _ROOM_LEVEL)[: len(padded)]
        self._microphone.forget()
        started = time.monotonic()
        command = ("pacat", *_FORMAT, "--latency-msec=100", "--device=mic_in")
        with tempfile.TemporaryFile() as file:  # on a closed pipe, pacat spins and takes a core
            sound.tofile(file)
            file.seek(0)
            self._desk.spawn(*command, stdin=file)
        first, _ = wait_until(lambda: self._microphone.audible(started), "speech at the microphone")
        seconds = (len(speech) - np.argmax(np.abs(speech) > AUDIBLE)) / RATE
        time.sleep(max(0, first + seconds + then_wait - time.monotonic()))

    def ask(self, speech, release_after=0.2, key=None):
        """Say `speech` with the key held. Returns the time of the release."""
        self.speaker.forget()
        with key or self.holding():
            self.say(speech, release_after)
            return time.monotonic()

    def _send(self, kind, codes):
        for code in codes:
            xtest.fake_input(self._display, kind, code)
        self._display.sync()
