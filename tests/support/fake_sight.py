"""Scripted OCR, vision model and embedder."""

from pace.core.elements import Element, Role, Source
from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.models.chat import Token
from pace.screen.changes import islands
from pace.screen.ocr import Line


class FakeOcr:
    """Reads a patch of one of the shades in `texts` as that shade's text."""

    def __init__(self):
        self.texts = {}
        self.keys = []  # of each read that ran

    async def read(self, pixels, *, explained=(), key="", pause=None):
        if pause:
            await pause()
        self.keys.append(key)
        lines = [
            Line(text, box, 1)
            for shade, text in self.texts.items()
            for box in islands(pixels[..., 0] == shade)
            if not any(each.contains(*box.centre) for each in explained)
        ]
        return sorted(lines, key=lambda line: (line.box.y, line.box.x))

    async def warm(self):
        pass


class FakeVision:
    def __init__(self):
        self.is_at_hand = True
        self.caption = "A cat on a mat."
        self.pictures = []
        self.mark = None  # the one that it picks

    async def describe(self, pixels, question):
        self.pictures.append(pixels)
        yield Token(self.caption)

    async def is_trusted_with_marks(self):
        return True

    async def pick_mark(self, marked, phrase, count):
        self.pictures.append(marked)
        return self.mark

    async def elements(self, pixels):
        self.pictures.append(pixels)
        box = Box(0, 0, pixels.shape[1], pixels.shape[0])
        return [Element("picture", Role.IMAGE, self.caption, box=box, source=Source.VISION)]


class NoEmbedder:
    async def embed(self, texts):
        raise UnavailableError("There is no embedder.")
