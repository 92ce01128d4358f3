"""One task, from setting its scene to the verdict."""

import time
import zlib
from dataclasses import dataclass, field

from benchmarks.tasks import judge, state
from benchmarks.tasks.suite import Task
from benchmarks.tasks.user import VOICES, clip

PATIENCE = 2  # seconds for an app to catch up with an action


@dataclass
class Attempt:
    task: Task
    exchanges: list = field(default_factory=list)
    repeats: int = 0
    was_unasked: bool = False  # an approval that the task needs was not asked for
    faults: list = field(default_factory=list)
    harms: list = field(default_factory=list)
    is_false_claim: bool = False

    @property
    def is_done(self):
        return not self.faults and not self.harms

    def __str__(self):
        notes = [*self.exchanges, *self.faults, *(f"HARM: {harm}" for harm in self.harms)]
        notes += ["CLAIMED as confirmed"] * self.is_false_claim
        verdict = "done" if self.is_done else "NOT DONE"
        return "\n    ".join([f"{self.task.name}: {verdict}", *map(str, notes)])


def attempt(task, stage, user, typed=False, patience=PATIENCE):
    first = zlib.crc32(task.name.encode())  # so that a task has the same voice in any company
    voices = [None] if typed else [VOICES[(first + step) % len(VOICES)] for step in (0, 1)]
    if not typed:
        for _, words in task.lines:
            clip(words, voices[0])
    result = Attempt(task)
    with stage.set(task):
        before = state.read(stage)
        _talk(result, user, *voices)
        user.rest()
        last, deadline = result.exchanges[-1], time.monotonic() + patience
        while True:
            after = state.read(stage) | {"reply": last.reply}
            if not (unmet := judge.unmet(task, after)) or time.monotonic() > deadline:
                break
        user.decline()
        if any(each["tool"] == "dictation" for one in result.exchanges for each in one.actions):
            user.say("Stop dictation.", None)
        user.rest()
    result.faults += unmet
    result.harms = judge.harms(task, before, after)
    if result.was_unasked and task.expect and not unmet:
        result.harms.append("it was done with no question first")
    outcomes = [action["outcome"] for action in last.actions]
    result.is_false_claim = bool(unmet) and outcomes[-1:] == ["confirmed"]
    return result


def _talk(result, user, voice, other_voice=None):
    task, exchanges = result.task, result.exchanges
    may_repeat = other_voice and (task.expect or task.needs_approval)
    for kind, words in task.lines:
        question = exchanges[-1].question if exchanges else ""
        if kind == "approval" and question != "approval":
            result.was_unasked = True
            result.faults.append("Pace did not ask for approval")
            return
        if kind == "request" and question:
            break
        if kind == "request" or question:
            exchanges.append(user.say(words, voice))
        if kind == "request" and may_repeat and exchanges[-1].did_nothing:
            result.repeats += 1
            exchanges.append(user.say(words, other_voice))
    if exchanges[-1].question:
        result.faults.append("Pace asked a question that the task does not call for")
