"""`ask`, `say` and `transcribe`: the same code with or without a running assistant."""

import asyncio
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from pace.agent import sessions
from pace.agent.guide import reference
from pace.agent.history import History
from pace.app.dispatch import Command
from pace.app.mcp_requests import McpRequests
from pace.app.screen_requests import ScreenRequests
from pace.control.messages import Json, failure
from pace.core.actions import Asker
from pace.core.errors import BadInputError, PaceError
from pace.core.events import Notice, TurnEnded
from pace.language.intent import Intent
from pace.speech import files
from pace.text.speakable import speakable
from pace.turn.reply import Output, Reply, say
from pace.turn.services import Services
from pace.turn.turn import Turn

MAX_SAY_CHARS = 20_000


class Requests:
    """Those of one client, which share a history."""

    def __init__(self, services: Services, asker: Asker) -> None:
        self._services = services
        self._asker = asker
        self._history = History()

    @property
    def commands(self) -> tuple[Command, ...]:
        screen = ScreenRequests(self._services)
        seeing = (screen.read_screen, screen.find_on_screen, screen.enable_accessibility)
        mcp = McpRequests(self._services, self._asker).commands
        return (self.ask, self.say, self.transcribe, self.tools, *mcp, *seeing)

    async def ask(
        self,
        *,
        text: str = "",
        audio: Path | None = None,
        session: str | None = None,
        silent: bool = False,
        save: Path | None = None,
        dry_run: bool = False,
        can_answer: bool = False,
    ) -> Json:
        services, history = self._services, self._history
        if session:
            history = await asyncio.to_thread(sessions.load, session, services.router)
        request = await asyncio.to_thread(files.read_request, audio) if audio else text
        if request is None:
            services.events.emit(Notice(f"There is no speech in {audio}, so nothing was done."))
            return _as_json(TurnEnded("", Intent.UNKNOWN, ""))

        output = Output.SOUND if save else Output.TEXT if silent else Output.ALOUD
        with closing(Turn(services, history, request, output)) as turn:
            ended = await turn.commit(self._asker if can_answer else None, dry_run=dry_run)
        assert ended  # only the user's own conversation is interrupted
        assert turn.exchange
        try:
            if session and not dry_run:
                await asyncio.to_thread(sessions.store, session, turn.exchange, services.now())
            await _save(turn.reply, save)
        except PaceError as error:  # the user must still learn what was said and done
            return _as_json(ended) | failure(error)
        return _as_json(ended)

    async def say(self, *, text: str, save: Path | None = None) -> Json:
        if len(text) > MAX_SAY_CHARS:
            raise BadInputError(f"The text is over {MAX_SAY_CHARS:,} characters: shorten it.")
        spoken = speakable(text, self._services.settings.language)
        if not spoken:
            raise BadInputError("There is nothing to say in that text: give some words.")
        try:
            reply = await say(self._services, text, Output.SOUND if save else Output.ALOUD)
            await _save(reply, save)
        except PaceError as error:
            return {"spoken": spoken} | failure(error)
        return {"spoken": spoken}

    async def tools(self) -> Json:
        return {"tools": reference(self._services.executor.tools.values(), self._services.router)}

    async def transcribe(self, *, file: Path) -> Json:
        timed, damage = [], {}
        try:
            async for each in self._services.recogniser.transcribe(files.read_frames(file)):
                timed.append(each)
        except files.CutOffError as error:  # what could be read is worth having
            damage = failure(error)
        languages = [language for _, language in timed]
        return {
            "text": " ".join(segment.text for segment, _ in timed),
            "language": max(dict.fromkeys(languages), key=languages.count, default=None),
            "segments": [asdict(segment) for segment, _ in timed],
            **damage,
        }


async def _save(reply: Reply, path: Path | None) -> None:
    if path:
        track = reply.narration.track
        await asyncio.to_thread(files.write_wav, path, track.read(track.written))


def _as_json(turn: TurnEnded) -> Json:
    return {name: value for name, value in asdict(turn).items() if name != "spoken"}
