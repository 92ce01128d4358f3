"""The map of the screen as it is now, read no deeper than its user needs.

Nothing here is cached by time. The camera, OCR and the vision model each keep their work by the
pixels that it was done on, so reading ahead is simply reading, and can be dropped at any point.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum, auto

from pace.core.elements import Element, Role, Source
from pace.core.errors import PaceError
from pace.core.frames import Frame, Pixels
from pace.core.geometry import Box, Monitor
from pace.core.lease import ComputeLease
from pace.core.settings import Settings
from pace.screen import entities
from pace.screen.element_map import ScreenMap
from pace.screen.ocr import Ocr, language_notice
from pace.screen.ocr.steps import Pause
from pace.screen.pictures import unexplained_pictures
from pace.screen.scene import Camera, Scene
from pace.screen.trees import SETTLE_SECONDS
from pace.screen.vision import Vision

# Seconds after the press. Later OCR would slow the turn, so it waits unless the turn asks for it.
_HEAD_START = 1.0
_MOST_PICTURES = 2  # each takes the vision model seconds


class Depth(IntEnum):
    TREE = auto()
    FRONT_TEXT = auto()  # with OCR of the window in front
    ALL_TEXT = auto()


class ScreenContext:
    def __init__(
        self, camera: Camera, ocr: Ocr, vision: Vision, lease: ComputeLease, settings: Settings
    ) -> None:
        self._settings = settings
        self._is_warm = False
        self.camera = camera
        self.vision = vision
        self._ocr = ocr
        self._lease = lease
        self._maps: dict[Depth, ScreenMap] = {}
        self._reading_ahead: asyncio.Task[None] | None = None

    async def read(self) -> ScreenMap:
        return await self.deepen(await self.camera.look(), Depth.ALL_TEXT)

    async def deepen(self, scene: Scene, depth: Depth, pause: Pause | None = None) -> ScreenMap:
        if (known := self._maps.get(depth)) and known.scene is scene:
            return known
        if depth is Depth.TREE:
            self._maps[depth] = ScreenMap.of(scene)
            return self._maps[depth]
        so_far = await self.deepen(scene, Depth(depth - 1), pause)
        front = scene.front.box if scene.front else None
        explained = list(so_far.explained())
        found: list[Element] = []
        for frame in scene.frames:
            if depth is Depth.ALL_TEXT:
                rest = [*explained, front] if front else explained
                found += await self._text(frame, rest, frame.monitor.id, pause)
            elif front and (part := frame.part(front)):
                found += await self._text(part, explained, f"{frame.monitor.id} front", pause)
        self._maps[depth] = so_far.including(found)
        return self._maps[depth]

    async def read_picture(self, pixels: Pixels) -> ScreenMap:
        """A picture that is not on the screen, as if it were all of it."""
        height, width = pixels.shape[:2]
        frame = Frame(Monitor("picture", Box(0, 0, width, height)), pixels)
        blank = ScreenMap(Scene((frame,), (), None, (), ()), ())
        return blank.including(await self._text(frame, [], frame.monitor.id, None))

    async def with_vision(self, so_far: ScreenMap) -> ScreenMap:
        """With what the vision model sees in the pictures that nothing else has explained."""
        found: list[Element] = []
        for picture in (await asyncio.to_thread(unexplained_pictures, so_far))[:_MOST_PICTURES]:
            for number, element in enumerate(await self.vision.elements(picture.pixels)):
                box = picture.monitor.to_desktop(element.box) if element.box else None
                if box:
                    found.append(replace(element, id=f"{Source.VISION} {box} {number}", box=box))
        return so_far.including(found)

    def read_ahead(self) -> None:
        """Start on the map, in the moments that a turn leaves free."""
        self._stop_reading_ahead()
        if self._is_warm:  # a command that runs once has no later turn to prepare for
            self._reading_ahead = asyncio.create_task(self._read_ahead())

    def notices(self, scene: Scene) -> list[str]:
        """What kept Pace from reading all of it."""
        return list(
            filter(None, [*scene.notices, language_notice(self._settings.screen.languages)])
        )

    async def warm(self) -> None:
        with suppress(PaceError):  # with no display, nothing is worth its memory
            await self.camera.glance()
            await self._ocr.warm()
            await asyncio.to_thread(entities.warm, self._settings.language)
        self._is_warm = True

    async def close(self) -> None:
        self._stop_reading_ahead()
        await self.camera.close()

    async def _read_ahead(self) -> None:
        head_start_ends = time.monotonic() + _HEAD_START

        async def pause() -> None:
            await self._lease.brief_step()
            if time.monotonic() > head_start_ends:
                await self._lease.background_step()
                await self._lease.brief_step()

        async def look(after: float, reread: bool = False) -> Scene:
            await asyncio.sleep(after)
            await self._lease.brief_step()
            return await self.camera.look(reread)

        async def read() -> None:
            scene = await look(0, reread=True)  # a tree can change and leave the pixels alone
            await self.deepen(scene, Depth.ALL_TEXT, pause)

        # The second look confirms the trees, so that the turn need not. A fault is left for a turn
        # that needs the screen to meet and tell.
        await asyncio.gather(read(), look(SETTLE_SECONDS + 0.1), return_exceptions=True)

    def _stop_reading_ahead(self) -> None:
        if self._reading_ahead:
            self._reading_ahead.cancel()

    async def _text(
        self, frame: Frame, explained: list[Box], key: str, pause: Pause | None
    ) -> list[Element]:
        skipped = frame.in_pixels(explained)
        lines = await self._ocr.read(frame.pixels, explained=skipped, key=key, pause=pause)
        placed = ((line.text, frame.monitor.to_desktop(line.box)) for line in lines)
        return [
            Element(f"{Source.OCR} {box}", Role.TEXT, text, box=box, source=Source.OCR)
            for text, box in placed
        ]
