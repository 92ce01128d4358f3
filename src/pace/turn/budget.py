"""Where a turn's time went."""

import time

from pace.core.events import TurnEnded

# Each of these is timed from the one before. Much of that happens before the key is released.
STAGES = ("speech_to_text", "route", "first_token", "first_sound")
# These are timed from the release, or from the arrival of a typed request.
WAITS = ("first_audio", "action", "total")


class Budget:
    def __init__(self) -> None:
        self.release = self._last = time.monotonic()
        self.ms: dict[str, int] = {}

    def mark(self, name: str) -> None:
        """Only the first mark of a name counts."""
        if name in self.ms:
            return
        now = time.monotonic()
        self.ms[name] = round(1000 * (now - (self.release if name in WAITS else self._last)))
        if name in STAGES:
            self._last = now


def log_line(turn: TurnEnded) -> str:
    stages = ",".join(f"{name}:{ms}" for name, ms in turn.timings_ms.items())
    return f"BUDGET={stages} intent={turn.intent}"
