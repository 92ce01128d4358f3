import io
import os
import struct
import threading
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw

from pace.core.errors import BadInputError, PaceError
from pace.screen.images import read_image, write_png

FORMATS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF"]


def page(ground="white", ink="black", mode="RGB"):
    image = Image.new(mode, (120, 40), ground)
    ImageDraw.Draw(image).text((5, 5), "Save as", ink, font_size=20)
    return image


def encoded(image, kind="PNG", **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("images") / "picture"

    def read(content):
        path.write_bytes(content)
        return read_image(path)

    return read


def error(pixels, image):
    return np.abs(pixels[..., 2::-1].astype(int) - np.asarray(image)).mean()


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_gives_blue_green_red(read, kind):
    assert error(read(encoded(page("orange"), kind)), page("orange")) < 6


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("P", "PNG"), ("L", "PNG"), ("LA", "PNG"), ("RGBA", "PNG"), ("CMYK", "TIFF"), ("F", "TIFF")],
)
def test_other_colour_modes(read, mode, kind):
    assert error(read(encoded(page().convert(mode), kind)), page()) < 2


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey(read, kind):
    clean = page("silver", "gray")
    deep = Image.fromarray(np.asarray(clean.convert("L"), np.uint16) * 257)
    assert error(read(encoded(deep, kind)), clean) == 0


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_picture_stored_on_its_side_is_turned_upright(read, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert error(read(encoded(page().rotate(90, expand=True), kind, exif=exif)), page()) < 3


@pytest.mark.parametrize(("ink", "ground"), [("black", "white"), ("white", "black")])
@pytest.mark.parametrize("hidden", [0, 255])
def test_text_on_a_transparent_ground_stays_legible(read, ink, ground, hidden):
    image = page((hidden, hidden, hidden, 0), ink, "RGBA")
    assert error(read(encoded(image)), page(ground, ink)) < 1


def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[encoded(page())]).start()
    assert error(read_image(pipe), page()) == 0


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(BadInputError, match=r"gone\.png \(No such file"):
        read_image(tmp_path / "gone.png")
    with pytest.raises(BadInputError, match="Is a directory"):
        read_image(tmp_path)


def claiming(width, height):
    """A PNG whose header alone is that large."""
    content = encoded(page())
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Dear Sam,", "not an image"),
        (encoded(page(), "PPM"), "not an image"),
        (encoded(page())[:300], "cut off"),
        (encoded(page(), "JPEG")[:900], "cut off"),
        (claiming(11_000, 10_000), "too large"),
        (claiming(100_000, 100_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(read, content, cause):
    with pytest.raises(BadInputError, match=cause):
        read(content)


@given(st.sampled_from(FORMATS), st.integers(0, 300), st.binary(min_size=1, max_size=3))
def test_a_damaged_file_is_read_or_refused(read, kind, offset, damage):
    content = bytearray(encoded(page(), kind))
    content[offset : offset + len(damage)] = damage
    try:
        assert read(content).shape[2] == 4
    except BadInputError as refusal:
        assert "\n" not in str(refusal)


def test_a_written_picture_reads_back_and_is_private(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (30, 50, 4), np.uint8)[5:, 7:]
    write_png(path := tmp_path / "out.png", pixels)
    assert (read_image(path)[..., :3] == pixels[..., :3]).all()
    assert path.stat().st_mode & 0o077 == 0
    with pytest.raises(PaceError, match="Could not write"):
        write_png(tmp_path / "gone" / "out.png", pixels)
