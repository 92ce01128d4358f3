"""`screen read`, `find` and `enable`: the same code with or without a running assistant."""

import asyncio
import os
from functools import lru_cache
from pathlib import Path

from pace.control.messages import Json
from pace.core.elements import Element
from pace.core.errors import BadInputError, PaceError
from pace.core.events import Notice
from pace.screen import map_file
from pace.screen.element_map import ScreenMap
from pace.screen.entities import find_entities
from pace.screen.passages import as_text, passages
from pace.screen.targeting import Match, Status
from pace.turn.services import Services


class ScreenRequests:
    """Those of one client."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._screen = services.screen
        self._load_map = lru_cache(1)(map_file.load)  # a pipe can be read only once

    async def read_screen(
        self, *, image: Path | None = None, marks: Path | None = None, vision: bool = True
    ) -> Json:
        from pace.screen.images import read_image

        if marks:
            await asyncio.to_thread(_check_replaceable, marks, image)
        if image:
            screen = await self._screen.read_picture(await asyncio.to_thread(read_image, image))
        else:
            screen = await self._screen.read()
        self._tell_notices(screen)
        if vision and (self._screen.vision.is_at_hand or self._services.settings.vision.always):
            try:
                screen = await self._screen.with_vision(screen)
            except PaceError as error:
                self._services.events.emit(Notice(f"{error} The map leaves pictures out."))
        if marks:
            await asyncio.to_thread(_write_marks, marks, screen)
        return await asyncio.to_thread(self._describe, screen)

    async def find_on_screen(self, *, phrase: str, map: Path | None = None) -> Json:
        if not phrase.strip():
            raise BadInputError("The phrase is empty: name something on the screen.")
        if map:
            numbered = await asyncio.to_thread(self._load_map, map)
            scopes = [[element for _, element in numbered]]
        else:
            screen = await self._screen.read()
            self._tell_notices(screen)
            numbered = list(enumerate(screen.elements, 1))
            scopes = [list(screen.front.elements) if screen.front else [], screen.elements]
        for elements in scopes:
            match = await self._services.finder.find(phrase, elements, self._services.now())
            if match.status is not Status.NONE:
                break
        return _verdict(match, {element: id for id, element in numbered})

    async def enable_accessibility(self) -> Json:
        return {"enabled": True, "restart": await self._screen.camera.enable_accessibility()}

    def _describe(self, screen: ScreenMap) -> Json:
        text = as_text(each for window in screen.front_first for each in passages(window))
        entities = find_entities(text, self._services.settings.language, self._services.now())
        return {
            "elements": map_file.to_json(screen.elements),
            "entities": [{"kind": e.kind, "text": e.text, "value": e.value} for e in entities],
            "partial": any(window.partial for window in screen.windows),
        }

    def _tell_notices(self, screen: ScreenMap) -> None:
        for notice in self._screen.notices(screen.scene):
            self._services.events.emit(Notice(notice))


def _verdict(match: Match, ids: dict[Element, map_file.Id]) -> Json:
    is_found = match.status in (Status.FOUND, Status.DISABLED)
    return {
        "status": Status.FOUND if is_found else match.status,
        "id": ids[match.candidates[0]] if is_found else None,
        "candidates": [ids[each] for each in match.candidates],
        "labels": [each.label or each.text for each in match.candidates],
        "disabled": match.status is Status.DISABLED,
        "reason": match.reason,
    }


def _check_replaceable(marks: Path, image: Path | None) -> None:
    if not os.path.isfile(marks):  # noqa: PTH113 (unlike pathlib's, it takes an over-long name)
        return
    if image and image.exists() and marks.samefile(image):
        raise BadInputError(f"--marks would replace {image} itself: name another file.")
    if marks.suffix.lower() != ".png" and marks.stat().st_size:
        raise BadInputError(f"--marks would replace {marks}, which is no .png: name another file.")


def _write_marks(path: Path, screen: ScreenMap) -> None:
    from pace.screen.images import write_png
    from pace.screen.marks import draw_marks
    from pace.screen.pictures import side_by_side

    whole = side_by_side(screen.scene.frames)
    numbered = enumerate(screen.elements, 1)
    boxes = {number: whole.monitor.to_pixels(each.box) for number, each in numbered if each.box}
    write_png(path, draw_marks(whole.pixels, boxes))
