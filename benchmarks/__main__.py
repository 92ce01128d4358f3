"""`make bench`. docs/performance.md gives the methods and the current figures."""

import argparse
import importlib
from pathlib import Path

BENCHMARKS = (
    *("latency", "recognition", "dictation", "guesses", "footprint"),
    *("screen_map", "ocr", "targeting", "screen_latency", "marks", "grounding"),
    *("commands", "heard_commands", "planner", "tasks", "action_latency", "keyboard"),
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}")
parser.add_argument("--data", type=Path, help="the folder of human speech, for recognition")
parser.add_argument("--tuning", action="store_true", help="use the questions kept for tuning")
parser.add_argument("--every", type=int, default=1, metavar="N", help="ask each Nth question")
parser.add_argument("--no-peer", action="store_true", help="time Pace alone")
parser.add_argument("--only", nargs="+", metavar="TASK", help="the tasks with such a name or file")
parser.add_argument("--typed", action="store_true", help="type the tasks instead of saying them")
parser.add_argument("--verbose", action="store_true", help="show each trial")
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark {unknown.pop()}")
for name in options.names or BENCHMARKS:
    importlib.import_module(f"benchmarks.{name}").run(options)
