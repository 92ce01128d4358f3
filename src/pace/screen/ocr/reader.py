"""The way in to OCR. Nothing heavy is imported until the first read."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from subprocess import CalledProcessError
from typing import TYPE_CHECKING

from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.core.worker import Worker
from pace.models.hardware import engine_threads
from pace.screen.ocr.line import Line
from pace.screen.ocr.steps import Pause, Steps

if TYPE_CHECKING:
    from pace.core.frames import Pixels
    from pace.screen.ocr.engine import Engine

_MOST_THREADS = 4  # each keeps some megabytes


class Ocr:
    def __init__(self) -> None:
        self._worker = Worker(_load)
        # A line is too small a job to share: two threads get through more with one line each.
        self._width = min(engine_threads(), _MOST_THREADS)
        self._threads = ThreadPoolExecutor(self._width)

    async def read(
        self,
        pixels: "Pixels",
        *,
        explained: Sequence[Box] = (),
        key: str = "",
        pause: Pause | None = None,
    ) -> list[Line]:
        """The lines outside the `explained` boxes, in reading order.

        What has not changed since the last picture with this `key` is not read again. `pause` is
        awaited before each step. A cancelled read keeps the steps that it finished.
        """
        if pause:
            await pause()
        engine = await self._worker.run(lambda engine: engine)
        return await engine.read(pixels, explained, key, Steps(self._threads, self._width, pause))

    async def warm(self) -> None:
        await self._worker.run(lambda _: None)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._worker.close()


def _load() -> "Engine":
    from pace.screen.ocr.engine import Engine

    try:
        return Engine()
    except (OSError, CalledProcessError) as error:
        raise UnavailableError(
            "Could not prepare the OCR models: free some space for temporary files, "
            "or install Pace again."
        ) from error
