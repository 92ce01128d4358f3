"""Reads a picture in small steps, patch by patch."""

import ctypes
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import chain

from pace.core.frames import Pixels, digest
from pace.core.geometry import Box
from pace.screen.ocr import detection, ink, labels, layout
from pace.screen.ocr.ink import Grey
from pace.screen.ocr.line import Line, in_reading_order
from pace.screen.ocr.recognition import Recogniser, Strip
from pace.screen.ocr.steps import Stages, Steps

_ICON = 32  # pixels: too small for several lines


class Engine:
    def __init__(self) -> None:
        self._detector = detection.Detector()
        self._recogniser = Recogniser()
        self._displays: dict[str, dict[bytes, list[Line]]] = {}  # the lines of each one's patches

    async def read(
        self, pixels: Pixels, explained: Sequence[Box], key: str, steps: Steps
    ) -> list[Line]:
        patches = await steps.through(_named_patches(pixels, explained))
        before = self._displays.get(key, {})
        known = {name: before[name] for name, _, _ in patches if name in before}
        self._displays[key] = known
        new = {name: patch for name, _, patch in patches if name not in known}

        async def learn(name: bytes) -> None:
            known[name] = await self._patch(steps, new[name])

        if new:
            await steps.each(learn, [*new])
            steps.afterwards(_return_memory)
        lines = [line.within(box) for name, box, _ in patches for line in known[name]]
        return in_reading_order(labels.without_icons(lines))

    async def _patch(self, steps: Steps, patch: Grey) -> list[Line]:
        return await _in_parts(steps, self._band, patch, await steps.run(ink.bands, patch))

    async def _band(self, steps: Steps, band: Grey) -> list[Line]:
        if await steps.run(ink.is_one_line, band):
            return await self._line(steps, band)
        if max(band.shape) <= _ICON:
            return []
        cores = await steps.map(partial(self._detector.cores, band), detection.tiles(band))
        boxes = await steps.run(detection.lines, band, [*chain(*cores)])
        return await _in_parts(steps, self._line, band, boxes)

    async def _line(self, steps: Steps, grey: Grey) -> list[Line]:
        strip = await steps.run(Strip, grey)
        frames = await steps.map(self._recogniser.frames, strip.windows)
        return await steps.run(self._recogniser.lines, strip, frames)


async def _in_parts(
    steps: Steps, read: Callable[[Steps, Grey], Awaitable[list[Line]]], grey: Grey, parts: list[Box]
) -> list[Line]:
    found = await steps.each(partial(read, steps), [grey[box.slices] for box in parts])
    return [line.within(box) for box, lines in zip(parts, found, strict=True) for line in lines]


def _named_patches(
    pixels: Pixels, explained: Sequence[Box]
) -> Stages[list[tuple[bytes, Box, Grey]]]:
    patches = yield from layout.patches(pixels, explained)
    return [(digest(patch), box, patch) for box, patch in patches]


def _return_memory() -> None:
    """glibc would keep what each thread has freed: 50 MB after one screen."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
