"""What the built-in tools work with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from pace.core.events import Events
from pace.core.settings import Settings
from pace.desktop import Accessibility, Display, Input
from pace.screen.context import ScreenContext
from pace.screen.masking import Exclusions
from pace.screen.targeting import Finder


@dataclass(frozen=True)
class Kit:
    """A port is opened by the first action that needs it, and again if it was lost."""

    settings: Settings
    events: Events
    now: Callable[[], datetime]
    accessibility: Callable[[], Awaitable[Accessibility]]
    display: Callable[[], Awaitable[Display]]
    input: Callable[[], Awaitable[Input]]
    screen: ScreenContext
    finder: Finder
    exclusions: Exclusions

    @property
    def language(self) -> str:
        return self.settings.language_code
