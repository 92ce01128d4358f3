"""What declining guesses removes and what it keeps, through `pace ask`."""

import sys

from benchmarks.report import questions, result
from tests.support import apps
from tests.support.desk import Desk
from tests.support.program import Pace, assistant


def run(options):
    asked = questions("facts", options.tuning)[:: options.every]
    free, strict = (replies(asked, decline) for decline in (False, True))
    kept = {True: [], False: []}  # by whether the model's own answer was right
    for question, before, after in zip(asked, free, strict, strict=True):
        if options.verbose:
            print(question.text, before, after, sep=" | ", file=sys.stderr)
        if "don't know" in before:
            continue
        if question.is_answered_by(before):
            kept[True].append(question.is_answered_by(after))
        else:
            kept[False].append("don't know" not in after)
    right, wrong = kept[True], kept[False]
    removed = wrong.count(False)
    result(f"Of {len(asked)} factual questions", f"{len(right)} right, {len(wrong)} wrong")
    figure = f"{removed} ({removed / len(wrong):.0%})"
    result("  wrong answers removed", figure, removed >= 2 / 3 * len(wrong))
    figure = f"{sum(right)} ({sum(right) / len(right):.0%})"
    result("  right answers kept", figure, sum(right) >= 0.85 * len(right))


def replies(asked, decline):
    """With an app in front, so that the prompt holds ambient context, as a user's does."""
    with Desk() as desk, apps.gtk(desk):
        pace = Pace(desk.env, desk.home / "pace", {"planner.decline_guesses": decline})
        with assistant(pace.env):
            return [pace.json("ask", "--silent", question.text)["reply"] for question in asked]
