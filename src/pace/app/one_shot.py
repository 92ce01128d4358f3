"""Answers requests inside the calling process, when no assistant is running."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import Any

from pace.app.assembly import assembled
from pace.app.dispatch import Dispatcher
from pace.app.requests import Requests
from pace.control.client import Prompt
from pace.control.messages import Json
from pace.core import settings_file
from pace.core.actions import Answer
from pace.core.events import Events, Notice
from pace.privacy.door import install_guard


class _Terminal:
    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    async def confirm(self, question: str) -> bool:
        return self._reply(question, is_open=False) is True

    async def ask(self, question: str, understand: Callable[[str], Answer | None]) -> Answer | None:
        return understand(self._reply(question, is_open=True) or "")

    def _reply(self, question: str, is_open: bool) -> Any:
        """It blocks the loop, which has nothing else to do, but whose Ctrl+C would go unseen."""
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return self._prompt(question, is_open)
        finally:
            signal.signal(signal.SIGINT, handler)


@contextmanager
def one_shot(events: Events, prompt: Prompt) -> Iterator[Callable[[str, Json], Json]]:
    install_guard()
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        services = runner.run(stack.enter_async_context(assembled(settings_file.load(), events)))
        dispatch = Dispatcher(*Requests(services, _Terminal(prompt)).commands)
        try:
            yield lambda command, arguments: runner.run(dispatch(command, arguments))
        finally:
            if services.dictation.is_on:
                events.emit(Notice("Dictation ends with this command: `pace run` keeps it going."))
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # for a user who will not wait
            runner.run(stack.aclose())
