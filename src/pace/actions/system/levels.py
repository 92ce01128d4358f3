"""Volume and brightness."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from pace.actions.tools import Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.desktop.system import Brightness, System, Volume

Level = TypeVar("Level", Volume, Brightness)

DIMMEST_PERCENT = 5  # lower is black on some screens, and the user could not see to put it right


@dataclass(frozen=True)
class _Dial(Generic[Level]):
    read: Callable[[], Awaitable[Level]]
    write: Callable[[Level], Awaitable[None]]
    describe: Callable[[Level], str]
    say: Phrases

    async def plan(self, summary: str, turn: Callable[[Level], Level]) -> Plan:
        await self.read()  # connects while the key is still held, and finds what is missing
        return Plan(summary, lambda _: self._turn(turn))

    async def _turn(self, turn: Callable[[Level], Level]) -> Report:
        before = await self.read()
        report, after = await self._set(turn(before))

        async def undo() -> Report:
            if await self.read() != after:
                return Report(Outcome.REFUSED, self.say("level_changed_since"))
            return (await self._set(before))[0]

        if after == before:
            return report
        return Report(Outcome.CONFIRMED, self.describe(after), undo)

    async def _set(self, wanted: Level) -> tuple[Report, Level]:
        await self.write(wanted)
        now = await self.read()
        if now == wanted:
            return Report(Outcome.CONFIRMED, self.describe(now)), now
        return Report(Outcome.NO_EFFECT, self.say("level_stayed")), now


def volume_tools(system: System, say: Phrases) -> list[Tool]:
    def describe(volume: Volume) -> str:
        return say("muted" if volume.is_muted else "volume_is", percent=volume.percent)

    async def plan(summary: str, turn: Callable[[Volume], Volume]) -> Plan:
        dial = _Dial(system.sound.volume, system.sound.set_volume, describe, say)
        return await dial.plan(summary, turn)

    volume_tool = tool(risk=Risk.HARMLESS, undo="Puts the volume back")

    @volume_tool
    async def set_volume(percent: int) -> Plan:
        """Set the volume, from 0 to 100."""
        level = _clamp(percent, 0, 100)
        return await plan(
            say("set_volume", percent=level),
            lambda now: replace(now, percent=level, is_muted=now.is_muted and level == 0),
        )

    @volume_tool
    async def change_volume(by: int) -> Plan:
        """Raise the volume by so many percent, or lower it with a negative number."""

        def turn(now: Volume) -> Volume:
            # A mixer may have set it above 100, and "louder" must not lower that.
            level = _clamp(now.percent + by, 0, max(now.percent, 100))
            return replace(now, percent=level, is_muted=now.is_muted and by <= 0)

        return await plan(say("raise_volume" if by > 0 else "lower_volume"), turn)

    @volume_tool
    async def mute(on: bool = True) -> Plan:
        """Mute the sound, or unmute it."""
        return await plan(say("mute" if on else "unmute"), lambda now: replace(now, is_muted=on))

    @tool(risk=Risk.READ_ONLY, undo=None)
    async def get_volume() -> Plan:
        """Say what the volume is."""

        async def perform(_: bool) -> Report:
            message = describe(await system.sound.volume())
            return Report(Outcome.CONFIRMED, message, output=message)

        return Plan(say("get_volume"), perform)

    return [set_volume, change_volume, mute, get_volume]


def brightness_tools(system: System, say: Phrases) -> list[Tool]:
    def describe(now: Brightness) -> str:
        return say("brightness_is", percent=round(100 * now.step / now.steps))

    async def plan(summary: str, turn: Callable[[Brightness], Brightness]) -> Plan:
        dial = _Dial(system.backlight.brightness, system.backlight.set_brightness, describe, say)
        return await dial.plan(summary, turn)

    brightness_tool = tool(risk=Risk.HARMLESS, undo="Puts the brightness back")

    @brightness_tool
    async def set_brightness(percent: int) -> Plan:
        """Set the screen's brightness, up to 100."""
        level = _clamp(percent, DIMMEST_PERCENT, 100)
        return await plan(
            say("set_brightness", percent=level), lambda now: replace(now, step=_steps(level, now))
        )

    @brightness_tool
    async def change_brightness(by: int) -> Plan:
        """Brighten the screen by so many percent, or dim it with a negative number."""

        def turn(now: Brightness) -> Brightness:
            change = _steps(min(abs(by), 100), now) * _clamp(by, -1, 1)
            dimmest = min(_steps(DIMMEST_PERCENT, now), now.step)
            return replace(now, step=_clamp(now.step + change, dimmest, now.steps))

        return await plan(say("brighten" if by > 0 else "dim"), turn)

    return [set_brightness, change_brightness]


def _steps(percent: int, screen: Brightness) -> int:
    """At least one, however coarse they are."""
    return max(round(percent * screen.steps / 100), 1)


def _clamp(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)
