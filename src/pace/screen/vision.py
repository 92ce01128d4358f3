"""What Pace asks of the vision model: answers about pictures, element maps and marks."""

import asyncio
import io
import re
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing

from babel import Locale

from pace.core.elements import Element
from pace.core.events import Events
from pace.core.frames import Pixels, digest
from pace.core.settings import Settings
from pace.models.chat import Json, Message, Token
from pace.models.store import ModelStore
from pace.models.vision_model import VisionModel
from pace.screen import vision_replies as replies

_LONGEST_SIDE = 1280  # pixels: a screen's text can still be read, at about 1,000 tokens
_LONGEST_REQUEST = 500  # characters
_CACHED_MAPS = 64
_ANSWER_TOKENS, _CAPTION_TOKENS, _MAP_TOKENS, _MARK_TOKENS = 96, 32, 900, 32

_ANSWER = "{question}\nAnswer in one short, complete sentence."
_CAPTION = "Describe this picture in one short sentence."
_MAP = (
    "Describe this picture in one short sentence, and list its controls and main parts. Reply in "
    'JSON: {"caption": "...", "elements": [{"role": "button", "label": "...", "bbox_2d": [left, '
    f"top, right, bottom]}}]}}. Coordinates run from 0 to {replies.SCALE} across the picture."
)
_MARK = (
    "Each outlined control has a number on a tag in the colour of its outline. Which number "
    'belongs to "{phrase}"? Reply in JSON: {{"mark": number}}, with 0 if none does.'
)
_SENTENCE_END = re.compile(r"(?<=\w\w[.!?])\s")


class Vision:
    def __init__(self, settings: Settings, store: ModelStore, events: Events) -> None:
        self.model = VisionModel(settings, store, events)
        language = Locale(settings.language_code).english_name
        self._in_language = "" if settings.language_code == "en" else f" Write in {language}."
        self._maps: OrderedDict[bytes, list[Element]] = OrderedDict()
        self._testing = asyncio.Lock()

    @property
    def is_at_hand(self) -> bool:
        """A server is set or the model is installed, so using it downloads nothing."""
        return self.model.is_at_hand

    async def describe(self, pixels: Pixels, question: str) -> AsyncGenerator[Token]:
        """A short answer about a picture, to be spoken."""
        prompt = _ANSWER.format(question=question[:_LONGEST_REQUEST]) + self._in_language
        messages = await self._messages(pixels, prompt)
        async with aclosing(self.model.chat.reply(messages, _ANSWER_TOKENS)) as tokens:
            async for token in tokens:
                yield token

    async def elements(self, pixels: Pixels) -> list[Element]:
        """The whole picture with a caption, then the parts that the model can place in it."""
        key = await asyncio.to_thread(digest, pixels)
        if key not in self._maps:
            self._maps[key] = await self._look(pixels)
        self._maps.move_to_end(key)
        if len(self._maps) > _CACHED_MAPS:
            self._maps.popitem(last=False)
        return list(self._maps[key])

    async def element_map(self, pixels: Pixels) -> list[Element]:
        """Asks for boxes, whatever the model."""
        reply = await self.ask(pixels, _MAP + self._in_language, _MAP_TOKENS, replies.MAP_SCHEMA)
        return await asyncio.to_thread(replies.read_map, reply, pixels)

    async def pick_mark(self, marked: Pixels, phrase: str, count: int) -> int | None:
        """Which of the marks 1 to `count` is on what `phrase` names, if any is."""
        prompt = _MARK.format(phrase=phrase[:_LONGEST_REQUEST])
        reply = await self.ask(marked, prompt, _MARK_TOKENS, replies.mark_schema(count))
        return replies.read_mark(reply, count)

    async def is_trusted_with_marks(self) -> bool:
        """The first call for a model tests it, which takes up to 16 of its answers."""
        from pace.screen.mark_trust import is_trusted

        async with self._testing:
            return await is_trusted(await self.model.name(), self.pick_mark)

    async def ask(self, pixels: Pixels, prompt: str, max_tokens: int, schema: Json) -> str:
        messages = await self._messages(pixels, prompt)
        return await self.model.chat.structured(messages, max_tokens, schema)

    def close(self) -> None:
        self.model.close()

    async def _look(self, pixels: Pixels) -> list[Element]:
        if await asyncio.to_thread(replies.is_blank, pixels):
            return []
        if not await self.model.tile():
            return await self.element_map(pixels)
        # From one tile a model can say what a picture shows, but its boxes are invented.
        messages = await self._messages(pixels, _CAPTION)
        caption = ""
        async with aclosing(self.model.chat.reply(messages, _CAPTION_TOKENS)) as tokens:
            async for token in tokens:
                caption, *rest = _SENTENCE_END.split(caption + token.text)
                if rest:
                    break
        return replies.captioned(caption, pixels)

    async def _messages(self, pixels: Pixels, prompt: str) -> list[Message]:
        picture = await asyncio.to_thread(_png, pixels, await self.model.tile())
        return [Message("user", prompt, (picture,))]


def _png(pixels: Pixels, tile: int | None) -> bytes:
    from PIL import Image

    height, width = pixels.shape[:2]
    image = Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGRX")
    if tile:
        image = image.resize((tile, tile), Image.Resampling.LANCZOS, reducing_gap=3)
    else:
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
