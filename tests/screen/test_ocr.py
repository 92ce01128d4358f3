import asyncio
import io
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from pace.core.errors import UnavailableError
from pace.core.geometry import Box
from pace.screen.ocr import Ocr, engine, language_notice, networks, resolve_languages

SENTENCE = (
    "Write to help_desk@example.org or call +1 (415) 555-0134 before the office will close, "
    "and see https://example.com/offers?id=1100 for all of the current prices"
)


class Picture:
    def __init__(self, width=640, height=200, paper="white", pen="black"):
        self.image = Image.new("RGBA", (width, height), paper)
        self.draw = ImageDraw.Draw(self.image)
        self.pen = pen

    def write(self, x, y, text, size=14, font="DejaVuSans.ttf"):
        try:
            font = ImageFont.truetype(font, size)
        except OSError:
            pytest.skip("The DejaVu fonts are not installed.")
        self.draw.text((x, y), text, self.pen, font)
        return Box.between(*self.draw.textbbox((x, y), text, font))

    @property
    def pixels(self):
        return np.array(self.image)


def page(*lines):
    picture = Picture()
    for row, line in enumerate(lines):
        picture.write(10, 10 + 24 * row, line)
    return picture.pixels


@pytest.fixture(scope="module")
def ocr():
    ocr = Ocr()
    yield ocr
    ocr.close()


@pytest.fixture
def runs(monkeypatch):
    """The inputs that reach a model."""
    inputs = []
    run = networks.Network._run
    monkeypatch.setattr(networks.Network, "_run", lambda *a: inputs.append(a[1]) or run(*a))
    return inputs


async def texts(ocr, pixels, **options):
    return [line.text for line in await ocr.read(pixels, **options)]


@pytest.mark.parametrize("colours", [("white", "black"), ("#202124", "#e8eaed"), ("#eee", "#aaa")])
@pytest.mark.parametrize("size", [14, 28])
async def test_a_long_line_is_exact_and_boxed(ocr, colours, size):
    picture = Picture(90 * size, 80, *colours)
    box = picture.write(10, 10, SENTENCE, size)
    [line] = await ocr.read(picture.pixels)
    assert line.text == SENTENCE
    assert (line.box & box).area > 0.8 * (line.box | box).area
    assert "example" not in repr(line)


async def test_neighbouring_labels_come_apart_in_reading_order(ocr):
    picture = Picture()
    x = 10
    for title in ("File", "Edit", "Go to", "Help"):
        x = picture.write(x, 8, title).right + 16
    for column, label in enumerate(("OK", "7", "No", "S", "10")):
        picture.draw.rectangle((10 + 36 * column, 50, 46 + 36 * column, 76), outline="grey")
        picture.write(19 + 36 * column, 55, label)
    expected = ["File", "Edit", "Go to", "Help", "OK", "7", "No", "S", "10"]
    assert await texts(ocr, picture.pixels) == expected


async def test_a_name_beside_a_wrapped_cell(ocr):
    picture = Picture()
    x = picture.write(10, 20, "Accounts").right + 12
    picture.write(x, 11, "Invoice 2200")
    picture.write(x, 29, "is overdue")
    assert sorted(await texts(ocr, picture.pixels)) == ["Accounts", "Invoice 2200", "is overdue"]


@pytest.mark.parametrize("size", [24, 32, 44, 70])
async def test_round_bold_letters_are_not_taken_for_buttons(ocr, size):
    picture = Picture(14 * size, 3 * size)
    picture.write(size, size, "Order D8 costs 7,900", size, "DejaVuSans-Bold.ttf")
    assert await texts(ocr, picture.pixels) == ["Order D8 costs 7,900"]


async def test_underlines_and_carets_do_not_change_a_word(ocr):
    picture = Picture()
    box = picture.write(10, 10, "Format", 12)
    picture.draw.line((10, box.bottom + 1, 16, box.bottom + 1), "black")
    picture.draw.line((box.right + 2, 10, box.right + 2, 24), "black")
    assert await texts(ocr, picture.pixels) == ["Format"]


async def test_a_terminal_keeps_its_lines_whole(ocr):
    lines = ["KeyError: 'user_id'. Retry, or quit.", "total = price * 3", "grep -v fix notes.txt"]
    picture = Picture(paper="black", pen="#ccc")
    for row, line in enumerate(lines):
        picture.write(2, 2 + 17 * row, line, font="DejaVuSansMono.ttf")
    assert await texts(ocr, picture.pixels) == lines


@pytest.mark.parametrize("size", [14, 48, 110])
@pytest.mark.parametrize("text", ["Über die Größe", "Fenêtre déjà fermée", "El señor salió"])
async def test_accents_survive_at_any_size(ocr, text, size):
    picture = Picture(13 * size, 3 * size)
    picture.write(size, size, text, size)
    assert await texts(ocr, picture.pixels) == [text]


async def test_unknown_scripts_are_dropped(ocr):
    unknown = ("Открыть новое окно", "Поиск", "Отмена", "Ρυθμίσεις συστήματος", "مرحبا بالعالم")
    assert await texts(ocr, page(*unknown, "Settings")) == ["Settings"]


async def test_icons_borders_and_carets_are_not_text(ocr):
    picture = Picture()
    picture.draw.rounded_rectangle((5, 5, 630, 190), 8, outline="black")
    picture.draw.line((20, 20, 20, 36), "black")
    picture.draw.ellipse((60, 20, 75, 35), outline="black", width=2)
    picture.draw.rectangle((110, 20, 124, 34), outline="black")
    for column, icon in enumerate("✓✕☰★⚙▾←↻"):
        picture.write(160 + 50 * column, 18, icon, 18)
    assert await ocr.read(picture.pixels) == []


@pytest.mark.parametrize("size", [18, 26, 70])
async def test_text_over_a_texture_in_a_jpeg(ocr, size):
    picture = Picture(1280, pen="white")
    grain = np.random.default_rng(0).integers(20, 110, (100, 640), np.uint8)
    picture.image.paste(Image.fromarray(grain).resize((1280, 200), Image.Resampling.NEAREST))
    picture.write(60, 80, "The summer sale ends on Friday", size)
    picture.image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=70)
    pixels = np.array(Image.open(file).convert("RGBA"))
    assert await texts(ocr, pixels) == ["The summer sale ends on Friday"]


async def test_a_crop_without_margins(ocr):
    picture = Picture()
    box = picture.write(10, 10, "Save file")
    assert await texts(ocr, picture.pixels[box.slices]) == ["Save file"]


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (2, 900), (900, 2), (300, 300)])
async def test_noise_of_any_shape_has_no_text(ocr, shape):
    assert await ocr.read(np.random.default_rng(0).integers(0, 256, (*shape, 4), np.uint8)) == []


async def test_nothing_is_read_where_it_is_explained(ocr, runs):
    picture = Picture()
    left = picture.write(10, 10, "Secret")
    right = picture.write(left.right + 5, 10, "visible words")
    assert await texts(ocr, picture.pixels, explained=[left]) == ["visible words"]
    runs.clear()
    assert await ocr.read(picture.pixels, explained=[left, right, Box(-50, -50, 55, 55)]) == []
    assert not runs


async def test_only_new_lines_reach_a_model(ocr, runs):
    await ocr.read(page("First entry", "Second entry", "Third entry"))
    runs.clear()
    scrolled = ["Second entry", "Third entry", "Fourth entry"]
    assert await texts(ocr, page(*scrolled)) == scrolled
    assert len(runs) == 1


async def test_old_answers_are_forgotten(ocr, runs, monkeypatch):
    monkeypatch.setattr(networks, "_REMEMBERED", 1)
    for text in ("Monday", "Tuesday", "Monday"):
        assert await texts(ocr, page(text)) == [text]
    assert len(runs) == 3


async def test_no_step_starts_during_a_pause(ocr, runs):
    never = asyncio.Event()

    async def pause():
        if runs:
            await never.wait()

    lines = [f"Paused row {number}" for number in range(7)]
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ocr.read(page(*lines), pause=pause), 0.5)
    assert len(runs) < len(lines)
    assert await texts(ocr, page(*lines)) == lines
    assert len(runs) == len(lines)  # what had finished was kept


async def test_reads_of_one_display_may_overlap(ocr):
    pages = [[f"Page {number}", "Shared footer"] for number in range(4)]
    assert await asyncio.gather(*(texts(ocr, page(*lines)) for lines in pages)) == pages


_BOXES = st.builds(
    Box, st.integers(-20, 300), st.integers(-20, 100), st.integers(1, 200), st.integers(1, 60)
)
_EDITS = st.tuples(
    _BOXES,
    st.sampled_from(["Save all", "Total: 1,200", "7", "erase", "scroll"]),
    st.lists(_BOXES, max_size=2),
    st.integers(0, 30),
)


@pytest.fixture(scope="module")
def forgetful():
    """Reads each picture as if it were its first."""
    cold = Ocr()

    async def read(pixels, explained):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(networks, "_REMEMBERED", 0)
            patch.setattr(engine, "digest", lambda _: object())
            return await cold.read(pixels, explained=explained)

    yield read
    cold.close()


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(edits=st.lists(_EDITS, min_size=2, max_size=5))
async def test_an_incremental_read_equals_a_cold_one(ocr, forgetful, edits):
    picture = Picture(320, 120)
    picture.write(10, 40, "A line that was here from the start")
    for box, edit, explained, steps in edits:
        if edit == "erase":
            picture.draw.rectangle((box.x, box.y, box.right, box.bottom), "white")
        elif edit == "scroll":
            picture.image.paste(Image.fromarray(np.roll(picture.pixels, box.height, axis=0)))
        else:
            picture.write(box.x, box.y, edit)
        await cancelled_after(steps, ocr, picture.pixels)
        found = await ocr.read(picture.pixels, explained=explained)
        assert found == await forgetful(picture.pixels, explained)


async def cancelled_after(steps, ocr, pixels):
    remaining = iter(range(steps))

    async def pause():
        if next(remaining, None) is None:
            reading.cancel()

    reading = asyncio.create_task(ocr.read(pixels, pause=pause))
    await asyncio.wait([reading])


async def test_no_room_for_the_model_is_explained(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    ocr = Ocr()
    with pytest.raises(UnavailableError, match="temporary files"):
        await ocr.warm()
    ocr.close()


def test_importing_loads_no_engine():
    code = "import sys, pace.screen.ocr as o; o.Ocr(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"cv2", b"onnxruntime", b"numpy", b"babel"} & set(loaded.split())


@pytest.mark.parametrize(
    ("preferred", "usable", "unreadable"),
    [
        (["de_AT.UTF-8", "ru", "en-GB"], ("de_AT.UTF-8", "en-GB"), ("ru",)),
        (["ko", "ko"], ("en",), ("ko",)),
        ([], ("en",), ()),
    ],
)
def test_languages_resolve_in_order_of_preference(preferred, usable, unreadable):
    languages = resolve_languages(preferred, {"en-US", "de"})
    assert (languages.usable, languages.unreadable) == (usable, unreadable)


@pytest.mark.parametrize(
    ("configured", "locale", "named"),
    [
        ((), {"LANG": "C.UTF-8"}, None),
        ((), {"LANG": "ru_RU.UTF-8"}, "Russian"),
        ((), {"LANGUAGE": "ko:de:ar_EG:ar", "LANG": "ru_RU.UTF-8"}, "Korean or Arabic"),
        (("ja", "zh_TW", "pl", "sr_RS@latin"), {"LC_ALL": "ru_RU"}, None),
        (("el", "vi"), {}, "Greek or Vietnamese"),
        (("elvish",), {}, '"elvish"'),
    ],
)
def test_unreadable_languages_are_named(monkeypatch, configured, locale, named):
    for name in ("LANGUAGE", "LC_ALL", "LANG"):
        monkeypatch.setenv(name, locale.get(name, ""))
    notice = language_notice(configured)
    assert f"cannot read {named} from" in notice if named else notice is None
