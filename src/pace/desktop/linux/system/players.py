"""Media players, browsers among them, through MPRIS."""

import asyncio

from dbus_fast import BusType
from dbus_fast.aio import MessageBus

from pace.desktop.linux.bus import CallError, call
from pace.desktop.linux.system.buses import visiting
from pace.desktop.system import MediaAction, Playback, Player

PREFIX = "org.mpris.MediaPlayer2."
PATH = "/org/mpris/MediaPlayer2"
INTERFACE = f"{PREFIX}Player"
TRACK = ("mpris:trackid", "xesam:url", "xesam:title")  # browsers keep one id for every track
ANSWER_SECONDS = 1.0


class MprisPlayers:
    async def all(self) -> list[Player]:
        failure = "Pace cannot reach media players without a session bus; run it in your desktop."
        async with visiting(BusType.SESSION, failure) as bus:
            names = await call(bus, "org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames")
            asked = (_player(bus, name) for name in sorted(names) if name.startswith(PREFIX))
            return [player for player in await asyncio.gather(*asked) if player]

    async def send(self, id: str, action: MediaAction) -> None:
        async with visiting(BusType.SESSION, "The player did not take that; try again.") as bus:
            await call(bus, id, PATH, f"{INTERFACE}.{action.title()}")


async def _player(bus: MessageBus, name: str) -> Player | None:
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            get_all = "org.freedesktop.DBus.Properties.GetAll"
            properties = await call(bus, name, PATH, get_all, "s", INTERFACE)
        playback = Playback(properties["PlaybackStatus"].value.lower())
    except (CallError, TimeoutError, KeyError, ValueError):
        return None
    about = properties["Metadata"].value if "Metadata" in properties else {}
    return Player(name, playback, " ".join(str(about[key].value) for key in TRACK if key in about))
