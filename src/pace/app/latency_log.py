"""Keeps each turn's timings: a `BUDGET=` line in the log, and a row for `pace stats`."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Self

from pace.core import paths
from pace.core.errors import PaceError
from pace.core.events import Event, Events, TurnEnded
from pace.core.files import private_folder, writing
from pace.turn import stats
from pace.turn.budget import log_line

_MAX_BYTES = 1_000_000


class LatencyLog:
    def __init__(self, events: Events) -> None:
        self._events = events
        self._thread = ThreadPoolExecutor(max_workers=1)  # a slow disk must not hold up a turn

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()

    def record(self, event: Event) -> None:
        if isinstance(event, TurnEnded):
            self._thread.submit(self._write, event)

    def _write(self, turn: TurnEnded) -> None:
        try:
            stats.record(turn)
            path = private_folder(paths.data_folder()) / "pace.log"
            with writing(path):
                if path.exists() and path.stat().st_size > _MAX_BYTES:
                    path.replace(path.with_suffix(".log.old"))
                with open(path, "a", opener=lambda name, how: os.open(name, how, 0o600)) as log:
                    print(f"{datetime.now():%F %T}", log_line(turn), file=log)
        except PaceError as error:
            self._events.announce(f"{error} Until then, timings are not kept.")
