"""Image files, to and from the pixels that a capture would give."""

import io
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pace.core.errors import BadInputError
from pace.core.files import replace_file
from pace.core.frames import Pixels

MAX_PIXELS = 100_000_000  # three 5K monitors have 44 million
_MAX_PIPED_BYTES = 5 * MAX_PIXELS  # the largest picture fits uncompressed
_FORMATS = ("PNG", "JPEG", "WebP", "BMP", "GIF", "TIFF")
_ADVICE = f"give a {', '.join(_FORMATS[:-1])} or {_FORMATS[-1]} file"


def read_image(path: Path) -> Pixels:
    """The picture as a viewer shows it: upright and opaque. Of an animation, the first frame."""
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise BadInputError(f"{path} is empty: {_ADVICE}.")
            seekable = file if file.seekable() else io.BytesIO(file.read(_MAX_PIPED_BYTES))
            image = _decode(seekable, path)
    except OSError as error:
        raise BadInputError(f"Could not read {path} ({error.strerror}): {_ADVICE}.") from error
    image = _opaque(_eight_bit(image))
    pixels = np.frombuffer(bytearray(image.tobytes("raw", "BGRA")), np.uint8)
    return pixels.reshape(image.height, image.width, 4)


def write_png(path: Path, pixels: Pixels) -> None:
    height, width = pixels.shape[:2]
    content = io.BytesIO()
    Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGRX").save(content, "PNG")
    replace_file(path, content.getvalue())


def _decode(file: BinaryIO, path: Path) -> Image.Image:
    try:
        # Pillow warns of large pictures and of odd metadata, neither of which stops us.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)  # this loads the pixels
            return image
    except Image.DecompressionBombError as error:
        raise BadInputError(
            f"{path} is too large, at over {MAX_PIXELS // 10**6} megapixels: crop or shrink it."
        ) from error
    except UnidentifiedImageError as error:
        raise BadInputError(f"{path} is not an image that Pace can read: {_ADVICE}.") from error
    except Exception as error:  # Pillow's decoders have no common error for damaged data
        raise BadInputError(f"{path} is cut off or damaged: save the image again.") from error


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep grey at 255, which leaves a white page."""
    if not image.mode.startswith(("I", "F")):
        return image
    grey = np.asarray(image, np.float32)
    white = 65535 if image.mode.startswith("I;16") else grey.max() or 1
    return Image.fromarray((grey * (255 / white)).round().clip(0, 255).astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    """Lays the picture on black or white, whichever sets off what borders its clear parts."""
    has_alpha = image.has_transparency_data
    image = image.convert("RGBA")
    if not has_alpha:
        return image
    alpha, grey = np.asarray(image.getchannel("A")), np.asarray(image.convert("L"))
    outline = grey[:, 1:][alpha[:, 1:] > alpha[:, :-1]]
    ground = "black" if outline.size and outline.mean() > 160 else "white"
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image)
