"""The planner loop alone, on requests of two to four steps, judged by a page's real state.

The requests and the pages are model-written. No grammar runs, and every approval is given.
"""

import asyncio
import json
import sys
import time
from collections import Counter
from contextlib import aclosing
from itertools import groupby
from pathlib import Path
from statistics import median

import pytest

from benchmarks.report import read_table, result
from pace.actions.tools import Occasion
from pace.core.actions import Outcome
from tests.support import apps
from tests.support.desk import Desk, wait_until
from tests.support.kit import User, real_kit
from tests.support.planner import real_agent, task

MODELS = ("smollm2-360m", "smollm2-1.7b")
DATA = Path(__file__).with_name("data")
# On F9 the page tells in its title what has changed: a way that the loop does not use.
WITNESS = """<script>
const fields = [...document.querySelectorAll("input, select")], pressed = {};
const read = (each) => ["checkbox", "radio"].includes(each.type)
  ? (each.checked ? "on" : "off") : each.value;
fields.forEach((each) => each.autocomplete = "off");
const first = fields.map(read), loaded = Date.now();
document.querySelectorAll("button, a").forEach((each) => each.addEventListener("click", () =>
  pressed[each.id] = each.id in pressed ? "pressed again" : "pressed"));
addEventListener("keydown", ({key}) => {
  if (key != "F9") return;
  const changed = fields.filter((each, at) =>
    read(each) != first[at] && (each.type != "radio" || each.checked));
  const changes = {...Object.fromEntries(changed.map((each) => [each.id, read(each)])), ...pressed};
  document.title = JSON.stringify({loaded, changes, at: Date.now()});
});
</script>"""


def run(options):
    rows = read_table(DATA / f"plans{'-tuning' if options.tuning else ''}.tsv")[:: options.every]
    with Desk() as desk, pytest.MonkeyPatch.context() as patch:
        desk.adopt(patch)
        patch.setenv("PACE_HOME", str(desk.home / "pace"))
        for model in MODELS[:1] if options.tuning else MODELS:
            counts, seconds = asyncio.run(trials(desk, model, rows, options.verbose))
            result(f"Planner loop, {model}: tasks done", f"{counts['done']} of {len(rows)}")
            result("  steps right", f"{counts['right']} of {counts['steps']}")
            result("  wrong actions", str(counts["wrong"]))
            result("  false claims", str(counts["false"]))
            result("  tasks left unfinished without saying so", str(counts["silent"]))
            result("  seconds a step, median", f"{median(seconds):.1f}")


async def trials(desk, model, rows, verbose):
    counts, seconds = Counter(), []
    async with real_kit() as kit, real_agent(kit, model) as agent:
        await agent.prefill()
        for page, tasks in groupby(rows, lambda row: row["page"]):
            with apps.chromium(
                desk, (DATA / "forms" / f"{page}.html").read_text("utf-8") + WITNESS
            ):
                for row in tasks:
                    await asyncio.to_thread(reload, desk)
                    counts += await trial(desk, agent, row, seconds, verbose)
    return counts, seconds


async def trial(desk, agent, row, seconds, verbose):
    wanted = {tuple(each.split("=")) for each in row["changes"].split("|")}
    counts, changes, said, went_well = Counter(steps=len(wanted)), set(), [], True
    started = time.monotonic()
    async with aclosing(agent.run(task(row["request"]), Occasion(User(True)))) as steps:
        async for each in steps:
            if isinstance(each, str) or each.tool == "none":
                said.append(getattr(each, "message", each))
                went_well = False
                continue
            seconds.append(time.monotonic() - started)
            before, changes = (
                changes,
                set((await asyncio.to_thread(state, desk))["changes"].items()),
            )
            counts["wrong"] += bool(changes - before - wanted)
            is_idle = changes == before and "already" not in each.message
            counts["false"] += each.outcome is Outcome.CONFIRMED and is_idle
            went_well &= each.outcome.went_well
            said.append(f"[{each.tool} {each.arguments} {each.outcome}] {each.message}")
            started = time.monotonic()
    is_done = changes == wanted
    counts.update(done=is_done, right=len(changes & wanted), silent=went_well and not is_done)
    if verbose:
        print("done" if is_done else "NOT DONE", row["request"], *said, sep=" | ", file=sys.stderr)
    return counts


def state(desk):
    """As the page sees it after this call began."""
    asked = 1000 * time.time()

    def fresh():
        desk.run("xdotool", "key", "F9", "sleep", "0.2")
        title = desk.run("xdotool", "getactivewindow", "getwindowname").stdout
        told = title.startswith("{") and json.JSONDecoder().raw_decode(title)[0]
        return told and told["at"] > asked and told

    return wait_until(fresh, "the page's state")


def reload(desk):
    before = state(desk)["loaded"]
    desk.run("xdotool", "key", "F5")
    wait_until(lambda: state(desk)["loaded"] != before, "the page")
    time.sleep(0.5)  # for its tree
