"""The volume, through PulseAudio's protocol, which PipeWire speaks too."""

import asyncio
from typing import Any

from pace.core.errors import UnavailableError
from pace.desktop.linux.system.link import Link
from pace.desktop.system import Volume


class _LostError(Exception):
    """Stands for pulsectl's errors: it loads libpulse as it is imported, so that is done late."""


def sound_link() -> Link:
    return Link("sound server", lambda: asyncio.to_thread(_Server), (_LostError,))


class PulseSound:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def volume(self) -> Volume:
        return await self._link.run(_Server.volume)

    async def set_volume(self, volume: Volume) -> None:
        await self._link.run(lambda server: server.set_volume(volume))


class _Server:
    def __init__(self) -> None:
        missing = UnavailableError(
            "Pace cannot reach the volume because no sound server answers; "
            "start PulseAudio or PipeWire."
        )
        try:
            import pulsectl
        except OSError as error:
            raise missing from error
        self._errors = pulsectl.PulseError, pulsectl.PulseDisconnected
        self._pulse: Any = pulsectl.Pulse("Pace", connect=False)
        try:
            self._pulse.connect()  # given a timeout, it waits for all of it even on success
        except self._errors as error:
            self.close()
            raise missing from error

    def volume(self) -> Volume:
        try:
            sink = self._pulse.sink_default_get()
        except self._errors as error:
            raise _LostError from error
        return Volume(sink.name, round(100 * max(sink.volume.values)), bool(sink.mute))

    def set_volume(self, volume: Volume) -> None:
        try:
            sink = self._pulse.get_sink_by_name(volume.device)
            loudest = max(sink.volume.values)
            if round(100 * loudest) != volume.percent:
                balance = [each / loudest if loudest else 1 for each in sink.volume.values]
                sink.volume.values = [share * volume.percent / 100 for share in balance]
                self._pulse.volume_set(sink, sink.volume)
            if sink.mute != volume.is_muted:
                self._pulse.mute(sink, volume.is_muted)
        except self._errors as error:
            raise _LostError from error

    def close(self) -> None:
        self._pulse.close()
