"""The timings of recent turns. Nothing that was said is kept with them."""

import json
import math

from pace.core.database import keep_latest, transaction
from pace.core.events import TurnEnded
from pace.turn.budget import STAGES, WAITS

WINDOW = 200  # spoken turns, and as many typed


def record(turn: TurnEnded) -> None:
    with transaction() as database:
        row = (turn.spoken, json.dumps(turn.timings_ms))
        database.execute("INSERT INTO timings (spoken, ms) VALUES (?, ?)", row)
        keep_latest(database, WINDOW, "timings", "spoken", turn.spoken)


def percentiles() -> list[dict[str, str | int]]:
    with transaction() as database:
        rows = database.execute("SELECT spoken, ms FROM timings").fetchall()
    table: list[dict[str, str | int]] = []
    for kind, is_spoken in (("spoken", True), ("typed", False)):
        turns = [json.loads(ms) for spoken, ms in rows if spoken == is_spoken]
        for stage in (*STAGES, *WAITS):
            if values := sorted(turn[stage] for turn in turns if stage in turn):
                p50, p90 = (values[math.ceil(share * len(values)) - 1] for share in (0.5, 0.9))
                table.append(
                    {"turns": kind, "stage": stage, "count": len(values), "p50": p50, "p90": p90}
                )
    return table
