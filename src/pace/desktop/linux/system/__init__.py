"""The system's ports on Linux. Imports are late, so that a command pays only for what it uses."""

from contextlib import AsyncExitStack
from functools import cached_property

from pace.desktop.linux.system.link import Link
from pace.desktop.system import Apps, Backlight, ClipboardReader, Players, Sound, Windows


class LinuxSystem:
    def __init__(self) -> None:
        self._links = AsyncExitStack()

    @cached_property
    def apps(self) -> Apps:
        from pace.desktop.linux.system.apps import DesktopApps

        return DesktopApps()

    @cached_property
    def windows(self) -> Windows:
        from pace.desktop.linux.system.windows import EwmhWindows

        return EwmhWindows(self._display)

    @cached_property
    def sound(self) -> Sound:
        from pace.desktop.linux.system.sound import PulseSound, sound_link

        return PulseSound(self._kept(sound_link()))

    @cached_property
    def backlight(self) -> Backlight:
        from pace.desktop.linux.system.backlight import LogindBacklight

        return LogindBacklight()

    @cached_property
    def players(self) -> Players:
        from pace.desktop.linux.system.players import MprisPlayers

        return MprisPlayers()

    @cached_property
    def clipboard(self) -> ClipboardReader:
        from pace.desktop.linux.system.clipboard import X11Clipboard

        return X11Clipboard(self._display)

    async def close(self) -> None:
        await self._links.aclose()

    @cached_property
    def _display(self) -> Link:
        from pace.desktop.linux.system.windows import display_link

        return self._kept(display_link())

    def _kept(self, link: Link) -> Link:
        self._links.push_async_callback(link.close)
        return link
