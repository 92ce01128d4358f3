"""How quickly the light commands start, and what a warm assistant takes."""

import subprocess
import sys
import time

import numpy as np
import psutil

from benchmarks.report import result
from tests.support import apps
from tests.support.desk import Desk
from tests.support.program import PACE, assistant, pace_env
from tests.support.room import Room
from tests.support.voices import hum, spoken

RUNS = 30
IDLE_SECONDS = 20


def run(_):
    with Desk() as desk, Room(desk) as room, apps.gtk(desk):
        env = pace_env(desk.env, desk.home / "pace")
        with assistant(env) as pace:
            # Speech that is hard to hear brings the stock recogniser into memory too.
            question = spoken("Which planet is the largest?")
            for speech in (question, question / 2 + hum(9, 0.04)[: len(question)], question):
                room.ask(speech)
                pace.reply()
            time.sleep(2)
            process = psutil.Process(pace.process.pid)
            busy = process.cpu_percent(IDLE_SECONDS)
            gigabytes = process.memory_info().rss / 1e9
            result("Memory of the warm assistant", f"{gigabytes:.2f} GB", gigabytes < 1.5)
            result("  share of a core when idle", f"{busy:.1f}%", busy < 3)
            start_up(env)


def start_up(env):
    commands = [(sys.executable, "-c", "import click"), (PACE, "--help"), (PACE, "status")]
    runs = [[seconds(command, env) for command in commands] for _ in range(RUNS)]
    click, *ours = 1000 * np.median(runs, axis=0)
    for (_, name), ms in zip(commands[1:], ours, strict=True):
        figure = f"{ms:.0f} ms, importing click {click:.0f} ms: {ms / click:.1f}x"
        result(f"pace {name}", figure, ms < 2 * click)


def seconds(command, env):
    start = time.perf_counter()
    subprocess.run(command, env=env, check=True, capture_output=True)
    return time.perf_counter() - start
