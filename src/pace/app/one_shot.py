"""Answers requests inside the calling process, when no assistant is running."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager

from pace.app.assembly import assembled
from pace.app.dispatch import Dispatcher
from pace.app.requests import Requests
from pace.control.messages import Json
from pace.core import settings_file
from pace.core.events import Events
from pace.privacy.door import install_guard


class _Prompt:
    def __init__(self, confirm: Callable[[str], bool]) -> None:
        self._confirm = confirm

    async def confirm(self, question: str) -> bool:
        """It blocks the loop, which has nothing else to do, but whose Ctrl+C would go unseen."""
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return self._confirm(question)
        finally:
            signal.signal(signal.SIGINT, handler)


@contextmanager
def one_shot(
    events: Events, confirm: Callable[[str], bool]
) -> Iterator[Callable[[str, Json], Json]]:
    install_guard()
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        services = runner.run(stack.enter_async_context(assembled(settings_file.load(), events)))
        dispatch = Dispatcher(*Requests(services, _Prompt(confirm)).commands)
        try:
            yield lambda command, arguments: runner.run(dispatch(command, arguments))
        finally:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # for a user who will not wait
            runner.run(stack.aclose())
