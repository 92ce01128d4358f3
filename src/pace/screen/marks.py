"""Set-of-Mark: numbered outlines on a picture, so that a model can answer with a number."""

import math
from collections.abc import Mapping
from functools import cache
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from pace.core.frames import Pixels
from pace.core.geometry import Box
from pace.screen.mark_tags import place_tags

Colour = tuple[int, int, int, int]

# Blue, green, red. White figures show on each, and each shows on white and on black.
_COLOURS: tuple[Colour, ...] = (
    (40, 30, 215, 255),
    (225, 95, 20, 255),
    (45, 130, 10, 255),
    (200, 40, 150, 255),
    (0, 90, 190, 255),
    (135, 125, 0, 255),
)
_LEAST_TAG, _USUAL_TAG, _MOST_TAG = 12, 20, 64  # pixels of height
_MOST_COVER = 0.3  # the share of the picture that tags may take before they shrink
_NEIGHBOURS = 150  # how far back in reading order a box looks to choose its colour


def draw_marks(pixels: Pixels, boxes: Mapping[int, Box]) -> Pixels:
    """A copy with each box outlined and tagged with its number.

    Only when the picture has no room left is a box outlined without a tag.
    """
    marked = pixels.copy()
    picture = Box(0, 0, pixels.shape[1], pixels.shape[0])
    shown = {number: part for number, box in boxes.items() if (part := box & picture)}
    if not shown:
        return marked
    height = _tag_height(shown, picture)
    line = round(height / 9)
    faces = {number: _face(number, height) for number in shown}
    sizes = {number: (face.shape[1], height) for number, face in faces.items()}
    tags = place_tags(pixels, shown, sizes)
    colours = _colours(shown)

    for number, box in shown.items():
        for inset in range(line):  # inwards, so that boxes which touch keep their own outlines
            ring = box.grown(-inset)
            cv2.rectangle(marked, (ring.x, ring.y, ring.width, ring.height), colours[number])
    for number, tag in tags.items():
        box = shown[number]
        if not tag.grown(2) & box:
            x, y = tag.centre
            nearest = min(max(x, box.x), box.right - 1), min(max(y, box.y), box.bottom - 1)
            cv2.line(marked, tag.centre, nearest, colours[number], line, cv2.LINE_AA)
    for number, tag in tags.items():
        colour = np.array(colours[number])
        marked[tag.slices] = colour + (255 - colour) * faces[number][..., None]
    return marked


def _tag_height(boxes: Mapping[int, Box], picture: Box) -> int:
    """In step with the controls, and so with the display's scale, as far as there is room."""
    controls = median(box.height for box in boxes.values())
    like_controls = min(0.6 * controls, max(_USUAL_TAG, picture.width / 60))
    survives_shrinking = max(picture.width, picture.height) / 110
    widths = sum(0.6 * len(str(number)) + 0.35 for number in boxes)  # in heights
    room = math.sqrt(_MOST_COVER * picture.area / widths)
    return round(max(_LEAST_TAG, min(max(like_controls, survives_shrinking), room, _MOST_TAG)))


def _colours(boxes: Mapping[int, Box]) -> dict[int, Colour]:
    """Each box gets the colour whose last use is farthest from it."""
    order = sorted(boxes, key=lambda number: (boxes[number].y, boxes[number].x))
    corners = np.array([complex(boxes[number].x, boxes[number].y) for number in order])
    chosen = np.zeros(len(order), int)
    for index, corner in enumerate(corners):
        earlier = slice(max(0, index - _NEIGHBOURS), index)
        nearest = np.full(len(_COLOURS), np.inf)
        np.minimum.at(nearest, chosen[earlier], np.abs(corners[earlier] - corner))
        chosen[index] = nearest.argmax()
    return {number: _COLOURS[index] for number, index in zip(order, chosen, strict=True)}


def _face(number: int, height: int) -> NDArray[np.float32]:
    """How white each pixel of a tag is, from 0 to 1."""
    margin = np.zeros((height, height // 6), np.float32)
    return np.hstack([margin, *(_figure(each, height) for each in str(number)), margin])


@cache
def _figure(character: str, height: int) -> NDArray[np.float32]:
    """In the font that comes with Pillow, made bold. OpenCV's has a zero that looks like an 8."""
    font = ImageFont.load_default(height)
    image = Image.new("L", (math.ceil(font.getlength(character)), height))
    foot = image.width / 2, round(0.85 * height)
    ImageDraw.Draw(image).text(foot, character, 255, font, "ms", stroke_width=height / 50)
    return np.asarray(image, np.float32) / np.float32(255)
