"""Sound on its way to the speaker: written by the voice, read by the device's thread."""

import threading
from collections import deque

from pace.speech.audio import SPEAKING_RATE, Audio, joined


class Track:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[Audio] = deque()
        self.written = 0
        self.played = 0
        self.complete = False

    @property
    def seconds_ahead(self) -> float:
        return (self.written - self.played) / SPEAKING_RATE

    @property
    def ended(self) -> bool:
        return self.complete and self.played == self.written

    def write(self, sound: Audio) -> None:
        with self._lock:
            self._waiting.append(sound)
            self.written += len(sound)

    def read(self, samples: int) -> Audio:
        """The next `samples`, or as many as there are."""
        pieces = []
        with self._lock:
            while samples and self._waiting:
                piece = self._waiting.popleft()
                if len(piece) > samples:
                    self._waiting.appendleft(piece[samples:])
                pieces.append(piece[:samples])
                samples -= len(pieces[-1])
                self.played += len(pieces[-1])
        return joined(pieces)

    def clear_if_unplayed(self) -> bool:
        with self._lock:
            if not self.played:
                self._waiting.clear()
                self.written = 0
            return not self.played
