import asyncio
from contextlib import asynccontextmanager

import pytest

from pace.actions.system import timers
from pace.core.errors import UnavailableError


@asynccontextmanager
async def ringing(pc, tell=None):
    told = asyncio.Queue()
    task = asyncio.create_task(pc.timers.ring_when_due(tell or told.put))
    await asyncio.sleep(0)
    yield told
    task.cancel()
    await asyncio.wait([task])


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(timers, "LOOK_SECONDS", 0.01)


async def running(pc):
    return [timer.name or timer.seconds for timer in await pc.timers.all()]


async def test_each_rings_once_by_the_wall_clock(pc):
    async with ringing(pc) as told:
        assert (await pc.do("set_timer", seconds=300)).message == "Timer set for 5 minutes."
        await pc.do("set_timer", seconds=600, name="pasta")
        pc.wait(300)
        assert await told.get() == "Time's up on the timer for 5 minutes."
        assert (await pc.do("list_timers")).message == "5 minutes left on the pasta timer."
        pc.wait(7500)  # as in suspend
        assert await told.get() == "Time ran out on the pasta timer 2 hours ago."
    assert told.empty()
    assert await running(pc) == []


async def test_timers_outlive_pace_and_come_from_other_processes(computer_in):
    one_shot, assistant = computer_in("en"), computer_in("en")
    result = await one_shot.do("set_timer", seconds=60, name="tea")
    assert "only while Pace is running" in result.message
    assistant.wait(240)
    async with ringing(assistant) as told:
        assert "was off, time ran out on the tea timer, 3 minutes ago" in await told.get()
        await one_shot.do("set_timer", seconds=241, name="egg")
        assistant.wait(1)
        assert await told.get() == "Time's up on the egg timer."


async def test_a_lost_speaker_does_not_stop_later_timers(pc):
    tried = asyncio.Queue()

    async def tell(text):
        await tried.put(text)
        raise UnavailableError("No speaker.")

    async with ringing(pc, tell):
        for name in ("tea", "egg"):
            await pc.do("set_timer", seconds=5, name=name)
            pc.wait(5)
            assert name in await tried.get()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "1 hour and 30 minutes"),
        ("de", "1 Stunde und 30 Minuten"),
        ("es", "1 hora y 30 minutos"),
        ("fr", "1 heure et 30 minutes"),
    ],
)
async def test_a_length_is_said_in_the_users_language(computer_in, language, words):
    assert words in (await computer_in(language).do("set_timer", seconds=5400)).message


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ({"name": "the Tea timer"}, ["green tea", 600]),
        ({"name": "green"}, ["tea", 600]),
        ({"name": "ten minute"}, ["tea", "green tea"]),
        ({"answer": "2"}, ["tea", 600]),
        ({"every": True}, []),
        ({"name": "egg"}, ["tea", "green tea", 600]),
        ({}, ["tea", "green tea", 600]),
    ],
)
async def test_cancelling(pc, arguments, left):
    for seconds, name in ((60, "tea"), (120, "green tea"), (600, "")):
        await pc.do("set_timer", seconds=seconds, name=name)
    await pc.do("cancel_timer", **arguments)
    assert await running(pc) == left


async def test_undo_goes_back_through_cancelling_and_setting(pc):
    await pc.do("set_timer", seconds=600)
    await pc.do("cancel_timer")
    pc.wait(100)
    await pc.do("undo")
    assert "8 minutes and 20 seconds left" in (await pc.do("list_timers")).message
    await pc.do("undo")
    assert await running(pc) == []


async def test_a_timer_that_would_be_over_is_not_brought_back(pc):
    await pc.do("set_timer", seconds=60)
    await pc.do("cancel_timer")
    pc.wait(61)
    assert (await pc.do("undo")).outcome == "refused"


async def test_limits(pc):
    for seconds in (0, -5, 10**30):
        assert "one second to 7 days" in (await pc.do("set_timer", seconds=seconds)).message
    outcomes = [(await pc.do("set_timer", seconds=9)).outcome for _ in range(21)]
    assert outcomes == ["confirmed"] * 20 + ["failed"]
