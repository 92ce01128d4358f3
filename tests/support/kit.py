"""The tools' kit, on the fakes or on a `Desk`, and someone to answer Pace's questions."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime

from pace.actions.builtin import builtin_tools
from pace.actions.dictation import Dictation
from pace.actions.kit import Kit
from pace.actions.system import Timers
from pace.core.events import Events
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.desktop import Connection, Reconnecting, open_display, open_input
from pace.screen.context import ScreenContext
from pace.screen.masking import Exclusions
from pace.screen.scene import Camera
from pace.screen.targeting import Finder
from tests.support.fake_desktop import FakeDisplay
from tests.support.fake_sight import FakeOcr, FakeVision
from tests.support.fake_system import FakeSystem


class User:
    """Gives one answer to every question: True, False, or the words for a choice."""

    def __init__(self, answer, meanwhile=lambda: None):
        self.questions = []
        self._answer = answer
        self._meanwhile = meanwhile

    async def confirm(self, question):
        self.questions.append(question)
        self._meanwhile()
        return self._answer is True

    async def ask(self, question, understand):
        await self.confirm(question)
        return understand(str(self._answer))


def fake_kit(accessibility, input=None, display=None, ocr=None, vision=None, **settings):
    display = display or FakeDisplay()
    ports = (lambda port=port: asyncio.sleep(0, port) for port in (accessibility, display, input))
    return _kit(*ports, display.open, ocr, vision, settings)


@asynccontextmanager
async def real_kit(ocr=None, **settings):
    """On the desktop that the process points at: call `desk.adopt` first."""
    ports = (Connection(), Reconnecting(open_display), Reconnecting(open_input))
    kit = _kit(*(port.get for port in ports), open_display, ocr, None, settings)
    try:
        yield kit
    finally:
        for each in (kit.screen, *ports):
            await each.close()


def all_tools(kit, system=None, timers=None):
    """The built-in tools, on a fake system unless one is given."""
    timers = timers or Timers(kit.now, kit.language)
    return builtin_tools(kit, system or FakeSystem(), timers, Dictation(kit))


def _kit(accessibility, display, input, open_display, ocr, vision, changes):
    settings, events = Settings(**{"language": "en", **changes}), Events()
    camera = Camera(open_display, accessibility, settings.screen)
    return Kit(
        settings=settings,
        events=events,
        now=lambda: datetime.now().astimezone(),
        accessibility=accessibility,
        display=display,
        input=input,
        screen=ScreenContext(
            camera, ocr or FakeOcr(), vision or FakeVision(), ComputeLease(), settings
        ),
        finder=Finder(settings.language_code, None, events),
        exclusions=Exclusions(settings.screen),
    )
