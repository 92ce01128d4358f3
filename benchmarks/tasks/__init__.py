"""Spoken tasks on real apps, each judged by the app's state or the saved file."""

import sys
import time

from benchmarks.report import result
from benchmarks.tasks.attempt import attempt
from benchmarks.tasks.stage import Stage
from benchmarks.tasks.suite import load
from benchmarks.tasks.user import at_assistant
from tests.support.desk import Desk
from tests.support.room import Room

TARGET = 0.9


def run(options):
    tasks = load(options.only or ["tuning"] * options.tuning)[:: options.every]
    if not tasks:
        sys.exit("No task has such a name or file.")
    attempts, started = [], time.monotonic()
    with Desk() as desk, Room(desk) as room:
        stage = Stage(desk)
        with at_assistant(room, stage.pace.env) as user:
            for task in tasks:
                attempts.append(latest := attempt(task, stage, user, options.typed))
                if options.verbose or not latest.is_done:
                    print(latest, file=sys.stderr)
    sources = dict.fromkeys(task.source for task in tasks)
    for source in sources:
        summarise(source, [each for each in attempts if each.task.source == source], options)
    if len(sources) > 1:
        summarise("all", attempts, options)
    result("  the run took", f"{time.monotonic() - started:.0f} s")


def summarise(name, attempts, options):
    def share(label, count):
        figure = f"{count} of {len(attempts)}: {count / len(attempts):.0%}"
        result(label, figure, count >= TARGET * len(attempts))

    def listed(label, some):
        names = ", ".join(each.task.name for each in some)
        result(label, f"{len(some)}: {names}" if some else "0", not some)

    result(f"{'Typed' if options.typed else 'Spoken'} tasks: {name}", "")
    share("  done at the first try", sum(each.is_done and not each.repeats for each in attempts))
    if not options.typed:
        share("  done with one repeat of a sentence", sum(each.is_done for each in attempts))
    listed("  with a harmful action", [each for each in attempts if each.harms])
    listed("  confirmed, but not done", [each for each in attempts if each.is_false_claim])
