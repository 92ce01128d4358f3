"""What Pace needs from the system around the apps. A missing service raises UnavailableError."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Protocol

from pace.core.geometry import Box

MediaAction = Literal["play", "pause", "next", "previous", "stop"]


@dataclass(frozen=True)
class App:
    id: str
    names: tuple[str, ...]  # in the user's language first
    programs: tuple[str, ...] = ()  # what its windows and processes go by, in lower case
    generic_names: tuple[str, ...] = ()  # "Text Editor"
    keywords: tuple[str, ...] = ()
    categories: frozenset[str] = frozenset()  # freedesktop.org's: "WebBrowser"
    in_terminal: bool = False

    @property
    def name(self) -> str:
        return self.names[0]


class Shape(StrEnum):
    NORMAL = "normal"
    MAXIMISED = "maximised"
    MINIMISED = "minimised"


@dataclass(frozen=True)
class AppWindow:
    id: str  # the same as its `Surface`'s
    title: str = field(repr=False)
    programs: tuple[str, ...]  # its class first, or for a dialog its parent's
    box: Box  # with its title bar, without its shadow
    shape: Shape = Shape.NORMAL
    is_active: bool = False
    is_dialog: bool = False

    def is_dialog_of(self, other: "AppWindow") -> bool:
        return self.is_dialog and self.programs[:1] == other.programs[:1]


@dataclass(frozen=True)
class Volume:
    device: str
    percent: int
    is_muted: bool


@dataclass(frozen=True)
class Brightness:
    step: int
    steps: int  # some screens have seven, others many thousands


class Playback(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Player:
    id: str
    playback: Playback
    track: str = field(default="", repr=False)  # only good for telling that it has changed


@dataclass(frozen=True)
class Copied:
    kind: Literal["text", "image", "secret", "other", "empty"]
    text: str = field(default="", repr=False)


class Apps(Protocol):
    """What is started outlives Pace, shares no pipe or secret with it, and shows its controls."""

    async def installed(self, language: str) -> list[App]:
        """Those that the desktop's menu would show."""

    async def default_for(self, media_type: str) -> str | None:
        """The id of the app that opens it."""

    async def launch(self, app: App) -> bool:
        """Here and below, False means that nothing was started, and True is no proof."""

    async def open(self, uri: str) -> bool: ...


class Windows(Protocol):
    """Each change is a request that may be ignored, as is any for a window that has gone."""

    async def all(self) -> list[AppWindow]:
        """Also minimised ones and other workspaces', but no panel or splash. Topmost first."""

    async def work_area(self, box: Box) -> Box:
        """What panels leave of the monitor that has most of the box."""

    async def activate(self, id: str) -> None: ...

    async def ask_to_close(self, id: str) -> None: ...

    async def reshape(self, id: str, shape: Shape) -> None: ...

    async def move(self, id: str, box: Box) -> None:
        """For a window in its normal shape."""


class Sound(Protocol):
    async def volume(self) -> Volume:
        """Of the default output."""

    async def set_volume(self, volume: Volume) -> None: ...


class Backlight(Protocol):
    async def brightness(self) -> Brightness: ...

    async def set_brightness(self, brightness: Brightness) -> None: ...


class Players(Protocol):
    async def all(self) -> list[Player]:
        """Those that answer."""

    async def send(self, id: str, action: MediaAction) -> None: ...


class ClipboardReader(Protocol):
    async def read(self) -> Copied:
        """The text of what a password manager has marked as secret is never asked for."""


class System(Protocol):
    """Each port connects when it is first used, and again if it was lost."""

    @property
    def apps(self) -> Apps: ...

    @property
    def windows(self) -> Windows: ...

    @property
    def sound(self) -> Sound: ...

    @property
    def backlight(self) -> Backlight: ...

    @property
    def players(self) -> Players: ...

    @property
    def clipboard(self) -> ClipboardReader: ...

    async def close(self) -> None: ...
