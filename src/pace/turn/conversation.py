"""The running conversation, by voice or in the assistant's own terminal."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from pace.agent.history import History
from pace.core.actions import Answer
from pace.core.errors import PaceError, unexpected
from pace.core.events import Asked, Heard, Notice, Replied, State, StateChanged
from pace.core.tasks import drop
from pace.language.replies import yes_or_no
from pace.turn.reply import Output, say
from pace.turn.services import Services
from pace.turn.turn import Turn
from pace.turn.understanding import Request

ANSWER_SECONDS = 30
_PACE = 15  # characters that are spoken in a second, so that a long question leaves as much time


class Conversation:
    """Also the `Asker` of its turns. Its question outlives the turn that asked it."""

    def __init__(self, services: Services, output: Output) -> None:
        self._services = services
        self._output = output
        self._history = History()
        self._turns: set[Turn] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._prefilling: asyncio.Task[None] | None = None
        self._answer: asyncio.Future[Any] | None = None
        self._understand: Callable[[str], object] = lambda _: None

    def draft(self, request: Request) -> Turn:
        return Turn(self._services, self._history, request, self._output, self._turns)

    def interrupt(self) -> None:
        for turn in self._turns:
            turn.interrupt()

    def prefill(self, opening: str = "") -> None:
        """Have the prompt cached for the next request, as far as it is known."""
        self.stop_prefill()
        self._prefilling = asyncio.create_task(self._prefill(opening))

    def stop_prefill(self) -> None:
        if self._prefilling:
            drop(self._prefilling)

    def take(
        self, turn: Turn, *, release: float | None = None, can_answer: bool = True
    ) -> asyncio.Task[None]:
        """Commit `turn`. Without `can_answer`, it neither asks for approval nor gives any."""
        self._turns.add(turn)
        self._services.events.emit(StateChanged(State.THINKING))
        task = self._start(self._take(turn, release, can_answer))
        task.add_done_callback(lambda _: self._turns.discard(turn))
        return task

    def take_typed(self, text: str) -> None:
        """A line from someone at the terminal, which interrupts as a key press does."""
        self.interrupt()
        with self._services.speaker.hushed():
            self.take(self.draft(text))

    async def confirm(self, question: str) -> bool:
        language = self._services.settings.language_code
        understand = partial(yes_or_no, language=language, question=question)
        return bool(await self._ask(Asked(question), understand))

    async def ask(self, question: str, understand: Callable[[str], Answer | None]) -> Answer | None:
        return await self._ask(Asked(question, is_open=True), understand)

    async def announce(self, text: str) -> None:
        """Say something that nobody asked for just now, once the user is not talking."""
        self._services.events.emit(Replied(text))
        await self._tell(text)

    async def close(self) -> None:
        self._settle(None)
        self.stop_prefill()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _ask(self, asked: Asked, understand: Callable[[str], Answer | None]) -> Answer | None:
        self._settle(None)
        answer = self._answer = asyncio.Future[Answer | None]()
        self._understand = understand
        self._services.events.emit(asked)
        telling = self._start(self._tell(asked.question))
        try:
            return await asyncio.wait_for(answer, ANSWER_SECONDS + len(asked.question) / _PACE)
        except TimeoutError:
            return None
        finally:
            telling.cancel()

    async def _prefill(self, opening: str) -> None:
        with self._services.lease.for_engines():
            await self._services.answerer.prefill(self._history, opening)

    async def _take(self, turn: Turn, release: float | None, can_answer: bool) -> None:
        events = self._services.events
        try:
            async with self._services.speaker.kept_open():
                text = (await turn.heard).text
                if not text.strip() or (can_answer and self._answers_question(text)):
                    events.emit(StateChanged(State.IDLE))
                else:
                    await turn.commit(self if can_answer else None, release=release)
        except Exception as error:
            message = str(error if isinstance(error, PaceError) else unexpected(error))
            events.emit(Notice(message))
            events.emit(StateChanged(State.IDLE))
            await self._tell(message)
        finally:
            turn.close()
        if not turn.interrupted:
            self.prefill()

    def _answers_question(self, text: str) -> bool:
        """Whatever is said next settles a pending question. If it is no answer, it means no."""
        if self._answer is None or self._answer.done():
            return False
        answer = self._understand(text)
        self._settle(answer)
        if answer is None:
            return False
        self._services.events.emit(Heard(text))
        for turn in self._turns:
            turn.interrupted = False  # the key was pressed to answer, and called nothing off
        return True

    def _settle(self, answer: object) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)

    async def _tell(self, text: str) -> None:
        with suppress(PaceError):  # it is in the terminal too
            await say(self._services, text, self._output)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
