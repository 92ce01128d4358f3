"""One reply on its way out: its words, their sound and their playing."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto

from pace.core.errors import UnavailableError
from pace.core.tasks import drop
from pace.speech.narration import Narration
from pace.text.speakable import SpeechCleaner, join_words
from pace.turn.services import Services


class Output(Enum):
    TEXT = auto()
    SOUND = auto()  # synthesised, but not played
    ALOUD = auto()


class Reply:
    """Synthesis starts with the first words. Nothing is heard before `deliver`."""

    def __init__(
        self, services: Services, output: Output, on_sound: Callable[[], None] = lambda: None
    ) -> None:
        self._services = services
        self.output = output
        self.narration = Narration(on_sound)
        self._reports: list[str] = []
        self._rendering = None
        if output is not Output.TEXT:
            self._rendering = asyncio.create_task(self.narration.render(services.voice))
        self.cut_short = False

    @property
    def text(self) -> str:
        """All of the reply or, if it was interrupted, what was heard."""
        return join_words(self.narration.heard()) if self.cut_short else self.whole_text

    @property
    def whole_text(self) -> str:
        return " ".join(filter(None, self._reports)) or join_words(self.narration.words)

    def report(self, text: str) -> None:
        """Spoken like any text, but shown as it is: it may quote a command or a file's name."""
        self._reports.append(text)
        self.add(text)

    def add(self, text: str) -> None:
        cleaner = SpeechCleaner(self._services.settings.language)
        self.narration.add(*cleaner.feed(text), *cleaner.finish())

    async def deliver(self, on_audible: Callable[[], None] | None = None) -> None:
        """Returns when all is said, or when the speaker is hushed."""
        if self._rendering is None:
            return
        track = self.narration.track
        try:
            if self.output is Output.ALOUD:
                self.cut_short = True  # until the track is seen to have ended
                await self._services.speaker.play(track, on_audible)
                self.cut_short = not track.ended
            if not self.cut_short:
                await self._rendering
        except UnavailableError:
            self.cut_short = False
            raise
        finally:
            self.discard()

    def discard(self) -> None:
        if self._rendering:
            drop(self._rendering)


async def say(services: Services, text: str, output: Output = Output.ALOUD) -> Reply:
    reply = Reply(services, output)
    reply.add(text)
    reply.narration.close()
    await reply.deliver()
    return reply
