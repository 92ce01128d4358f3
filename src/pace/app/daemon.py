"""The running assistant: the hotkey, the terminal and the control socket around a conversation."""

import asyncio
import gc
import os
import signal
from contextlib import AsyncExitStack, closing, suppress
from typing import Literal
from weakref import WeakSet

from pace.agent.history import History
from pace.app.assembly import assembled
from pace.app.dispatch import Dispatcher
from pace.app.requests import Requests
from pace.app.typing_in import typed_lines
from pace.control.messages import Json
from pace.control.server import Handler, Peer, serving
from pace.core.errors import PaceError, UnavailableError
from pace.core.events import Event, Events, Notice, Ready, State, StateChanged
from pace.core.settings import Settings
from pace.desktop import KeyChange, open_hotkey, parse_chord
from pace.privacy.door import install_guard
from pace.speech.devices import open_input
from pace.speech.microphone import Microphone
from pace.speech.silero import Silero
from pace.turn.conversation import Conversation
from pace.turn.listening import Listener
from pace.turn.reply import Output, say
from pace.turn.services import Services


async def run(settings: Settings, events: Events) -> None:
    """Until it is told to stop. A second Ctrl+C ends it at once."""
    install_guard()
    parse_chord(settings.listen.hotkey)  # a mistake should not wait for the models to load
    main = asyncio.current_task()
    assert main

    def stop() -> None:
        # Leaving waits for the engines, and a stalled download can keep one for a minute.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if not main.cancelling():
            main.cancel()

    for sign in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if sign != signal.SIGHUP or signal.getsignal(sign) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(sign, stop)
    with suppress(asyncio.CancelledError):
        async with assembled(settings, events) as services:
            await Daemon(services).run()


class Daemon:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._events = services.events
        self._conversation = Conversation(services, Output.ALOUD)
        self._microphone = Microphone(open_input, services.events)
        self._listener = Listener(services, self._conversation, self._microphone, Silero)
        self._clients: WeakSet[asyncio.Task[object]] = WeakSet()
        self._ready = False
        self._state = State.IDLE

    async def run(self) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(self._events.subscribed(self._follow))
            stack.push_async_callback(self._drop_clients)
            await stack.enter_async_context(serving(self._handler_for))
            await self._warm()
            stack.push_async_callback(self._microphone.closed)
            stack.push_async_callback(self._conversation.close)
            stack.callback(self._listener.abort)
            has_microphone = await self._open_microphone(stack)
            hotkey = self._open_hotkey(stack)
            self._ready = True
            self._events.emit(Ready(hotkey, has_microphone))
            for work in (
                self._services.timers.ring_when_due(self._conversation.announce),
                self._services.servers.warm(),
            ):
                stack.callback(asyncio.create_task(work).cancel)
            if not await self._take_typed_requests(has_microphone):
                await asyncio.Event().wait()

    async def status(self) -> Json:
        return {
            "ready": self._ready,
            "state": self._state,
            "microphone_open": self._microphone.is_open,
            "pid": os.getpid(),
            "notices": self._events.announced,
        }

    async def listen(self, *, action: Literal["start", "stop", "toggle"]) -> Json:
        if not self._ready:
            raise PaceError("Pace is still starting: try again when `pace status` says ready.")
        if action == "stop" or (action == "toggle" and self._listener.is_listening):
            self._listener.stop()
        else:
            await self._listener.start_checked()
        return {"listening": self._listener.is_listening}

    async def _warm(self) -> None:
        services = self._services
        await services.recogniser.warm()
        await say(services, "Ready.", Output.SOUND)
        await services.agent.prefill()
        await services.answerer.prefill(History())
        services.router.warm()
        await services.screen.warm()
        await services.warm_tools()
        gc.freeze()  # or a full collection, which takes a tenth of a second, may fall in a turn

    async def _open_microphone(self, stack: AsyncExitStack) -> bool:
        try:
            await self._microphone.check()
        except UnavailableError as error:
            self._events.announce(str(error))
            return False
        if self._services.settings.listen.keep_warm:
            stack.enter_context(self._microphone.listening(lambda _: None))
            self._events.announce("The microphone stays open, because listen.keep_warm is on.")
        return True

    def _open_hotkey(self, stack: AsyncExitStack) -> str | None:
        chord, listener = self._services.settings.listen.hotkey, self._listener
        react = {
            KeyChange.PRESSED: listener.start,
            KeyChange.RELEASED: listener.stop,
            KeyChange.ABORTED: listener.call_off,
        }
        try:
            stack.enter_context(closing(open_hotkey(chord, lambda change: react[change]())))
        except UnavailableError as error:
            self._events.announce(str(error))
            return None
        return chord

    async def _take_typed_requests(self, has_microphone: bool) -> bool:
        """True if the end of the input means that the user is done with Pace."""
        at_terminal, any_line = os.isatty(0), False
        async for line in typed_lines():
            any_line = True
            if at_terminal:
                self._conversation.take_typed(line)
            else:
                await self._conversation.take(self._conversation.draft(line), can_answer=False)
        return at_terminal or (any_line and not has_microphone)

    def _handler_for(self, peer: Peer) -> Handler:
        dispatch = Dispatcher(self.status, self.listen, *Requests(self._services, peer).commands)

        def forward(event: Event) -> None:
            if isinstance(event, Notice):
                peer.notify(event.message)

        async def handle(command: str, arguments: Json) -> Json:
            if task := asyncio.current_task():
                self._clients.add(task)
            with self._events.subscribed(forward):
                return await dispatch(command, arguments)

        return handle

    async def _drop_clients(self) -> None:
        """Their requests must end before the engines do."""
        for task in self._clients:
            task.cancel()
        await asyncio.gather(*self._clients, return_exceptions=True)

    def _follow(self, event: Event) -> None:
        if isinstance(event, StateChanged):
            self._state = event.state
