"""Setting, cancelling and listing timers."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from pace.actions.system.timers import UNITS, Timer, Timers
from pace.actions.system.words import bare, split
from pace.actions.tools import ActionError, Choice, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.text.computed.numerals import read_words

LONGEST_DAYS = 7

TimerName = Annotated[str, Field(max_length=100)]


def timer_tools(timers: Timers, language: str) -> list[Tool]:
    say = Phrases(__package__, language)

    @tool(risk=Risk.HARMLESS, undo="Cancels the timer")
    async def set_timer(seconds: int, name: TimerName = "") -> Plan:
        """Start a timer for so many seconds, with a name if one is given."""
        if not 0 < seconds <= LONGEST_DAYS * UNITS["day"]:
            raise ActionError(say("timer_length", days=LONGEST_DAYS))
        length = timers.in_words(seconds)

        async def perform(_: bool) -> Report:
            timer = await timers.add(name, seconds)
            message = say("named_timer_set" if name else "timer_set", name=name, length=length)
            if not timers.will_ring:
                message += f" {say('rings_only_while_running')}"
            return Report(Outcome.CONFIRMED, message, partial(cancel, [timer]))

        return Plan(say("set_timer", length=length), perform)

    async def cancel(chosen: Sequence[Timer]) -> Report:
        removed = [timer for timer in chosen if await timers.remove(timer)]
        if not removed:
            return Report(Outcome.NO_EFFECT, say("timer_gone"))

        async def undo() -> Report:
            if not (running := [timer for timer in removed if timers.left(timer) > 0]):
                return Report(Outcome.REFUSED, say("timer_too_late"))
            for timer in running:
                await timers.put_back(timer)
            return Report(Outcome.CONFIRMED, say("timer_back", timer=called(running)))

        return Report(Outcome.CONFIRMED, say("timer_cancelled", timer=called(removed)), undo)

    def called(some: Sequence[Timer]) -> str:
        return timers.describe(some[0]) if len(some) == 1 else say("timers", count=len(some))

    async def plan_cancel(chosen: Sequence[Timer]) -> Plan:
        return Plan(say("cancel_timer", timer=called(chosen)), lambda _: cancel(chosen))

    @tool(risk=Risk.HARMLESS, undo="Sets the timer going again")
    async def cancel_timer(name: TimerName = "", every: bool = False) -> Plan | Choice:
        """Cancel a timer, by its name or length, or every timer."""
        if not (running := await timers.all()):
            raise ActionError(say("no_timers"))
        if not (found := _named(name, running, timers, language)):
            raise ActionError(say("no_such_timer", name=name))
        if every or len(found) == 1:
            return await plan_cancel(found)
        return Choice(
            name or say("timer"), [(timers.describe(t), partial(plan_cancel, [t])) for t in found]
        )

    @tool(risk=Risk.READ_ONLY, undo=None)
    async def list_timers() -> Plan:
        """Say how long each timer has left."""

        async def perform(_: bool) -> Report:
            message = " ".join(
                say("timer_left", timer=timers.describe(t), left=timers.in_words(timers.left(t), 2))
                for t in await timers.all()
            )
            return Report(Outcome.CONFIRMED, message or say("no_timers"), output=message)

        return Plan(say("list_timers"), perform)

    return [set_timer, cancel_timer, list_timers]


def _named(name: str, running: list[Timer], timers: Timers, language: str) -> list[Timer]:
    """By its whole name, else by words of its name or its length. No name fits them all."""

    def singulars(text: str) -> set[str]:
        words = split(read_words(" ".join(bare(text, language, "timer")), language))
        return {word.rstrip("sn") for word in words}

    if not (said := singulars(name)):
        return running
    return [timer for timer in running if said == singulars(timer.name)] or [
        timer
        for timer in running
        if said <= singulars(timer.name) or said == singulars(timers.in_words(timer.seconds))
    ]
