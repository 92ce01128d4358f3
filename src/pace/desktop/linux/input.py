"""The input port on X11."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from Xlib.error import ConnectionClosedError

from pace.core.errors import PaceError, UnavailableError
from pace.core.worker import Worker
from pace.desktop.keystrokes import check_typable, split_chord
from pace.desktop.linux import x11, xkb
from pace.desktop.linux.devices import Devices
from pace.desktop.ports import Button, Point

EXTENSIONS = ("XTEST", "XInputExtension", "X-Resource", xkb.EXTENSION)
HOLD_MINUTES = 20  # longer than the talk key is held for the longest dictation
POLL_SECONDS = 0.005
LOOK_AHEAD = 500  # characters for which keys are borrowed at once
BUTTONS = {Button.LEFT: 1, Button.MIDDLE: 2, Button.RIGHT: 3}
WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT = 4, 5, 6, 7

T = TypeVar("T")


class X11Input:
    def __init__(self) -> None:
        # XWayland offers a display too, but its keys reach only some of the windows.
        if x11.is_wayland():
            raise _unavailable("Wayland does not let other programs do so")
        display = x11.connect(_unavailable)
        if missing := [name for name in EXTENSIONS if not display.query_extension(name)]:
            display.close()
            raise _unavailable(f"the display lacks the {missing[0]} extension")
        devices = Devices(display)
        self._worker = Worker(lambda: devices)
        self._turn = asyncio.Lock()
        self._is_lost = self._is_closed = False

    @property
    def connected(self) -> bool:
        return not (self._is_lost or self._is_closed)

    async def ready(self) -> None:
        try:
            async with asyncio.timeout(60 * HOLD_MINUTES):
                while not await self._do(Devices.is_free):  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError:
            raise PaceError(
                f"Ctrl, Alt, Shift or Super has been down for {HOLD_MINUTES} minutes; "
                "press and release each of them, then try again."
            ) from None

    async def keys(self, chord: str) -> None:
        modifiers, key = split_chord(chord)

        def strike(devices: Devices) -> bool:
            recipient = devices.recipient()
            try:
                is_struck = devices.strike(recipient, [key], modifiers) > 0
                if devices.needs_time():
                    recipient.catch_up()
                return is_struck
            finally:
                devices.restore_layout()

        await self._once_free(strike)

    async def type(self, text: str, may_resume: Callable[[], Awaitable[bool]] | None = None) -> int:
        check_typable(text)
        typed = 0

        def burst(devices: Devices) -> bool:
            """False if no more can be typed here."""
            nonlocal typed
            if not recipient.has_focus():
                return False
            typed += devices.strike(recipient, text[typed : typed + LOOK_AHEAD])
            return (typed == len(text) and not devices.needs_time()) or recipient.catch_up()

        async with self._turn:
            recipient = await self._do(Devices.recipient)
            try:
                while typed < len(text):
                    if not await self._do(Devices.is_free):
                        await self.ready()
                        if may_resume and not await may_resume():
                            break
                    if not await self._do(burst):
                        break
            finally:
                if self.connected:
                    await asyncio.shield(self._do(Devices.restore_layout))
        return typed

    async def move(self, point: Point) -> None:
        await self._once_free(lambda devices: devices.click(point, []))

    async def click(
        self, point: Point, button: Button, count: int = 1, modifiers: Sequence[str] = ()
    ) -> None:
        await self._once_free(
            lambda devices: devices.click(point, [BUTTONS[button]], modifiers, count)
        )

    async def drag(self, start: Point, end: Point) -> None:
        await self._once_free(lambda devices: devices.drag(start, end))

    async def scroll(self, point: Point, right: int, down: int) -> None:
        notches = [WHEEL_RIGHT if right > 0 else WHEEL_LEFT] * abs(right)
        notches += [WHEEL_DOWN if down > 0 else WHEEL_UP] * abs(down)
        await self._once_free(lambda devices: devices.click(point, notches))

    async def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            await self._worker.run(Devices.close)
            self._worker.close()

    async def _once_free(self, attempt: Callable[[Devices], bool]) -> None:
        async with self._turn:
            while not await self._do(lambda devices: devices.is_free() and attempt(devices)):
                await self.ready()

    async def _do(self, job: Callable[[Devices], T]) -> T:
        """A job that has started runs to its end, so a cancelled call leaves nothing down."""
        try:
            if self.connected:
                return await self._worker.run(job)
        except (ConnectionClosedError, OSError):
            self._is_lost = True
        raise UnavailableError("The connection to the display was lost; try again.")


def _unavailable(cause: str) -> UnavailableError:
    return UnavailableError(
        f"Pace cannot type or click because {cause}; run it in an X11 desktop session."
    )
