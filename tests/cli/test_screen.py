"""`pace screen` on files, with no desktop."""

import pytest
from PIL import Image, ImageDraw, ImageFont


def picture(path, *lines, size=(800, 400)):
    image = Image.new("RGB", size, "white")
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((40, 40 + 50 * row), line, "black", ImageFont.load_default(22))
    image.save(path)
    return path


def test_read_an_image_then_find_in_its_map(pace, tmp_path):
    file = picture(tmp_path / "a.png", "Call +1 415 555 0132", "Save changes")
    result = pace("screen", "read", "--image", file, "--marks", tmp_path / "marks.png", "--json")
    (tmp_path / "map.json").write_text(result.stdout)
    assert '"kind": "phone", "text": "+1 415 555 0132", "value": "+14155550132"' in result.stdout
    assert Image.open(tmp_path / "marks.png").size == (800, 400)
    found = pace.json("screen", "find", "save changes", "--map", tmp_path / "map.json")
    assert (found["status"], found["id"], found["labels"]) == ("found", 2, ["Save changes"])
    piped = pace("screen", "find", "save changes", "--map", "/dev/stdin", input=result.stdout)
    assert piped.stdout == "found: 2 (Save changes)\n"


def test_diff(pace, tmp_path):
    before = picture(tmp_path / "a.png", "The build is running")
    after = picture(tmp_path / "b.png", "The build is running", "Twelve tests have failed")
    unchanged = {"meaningful": False, "category": None, "regions": []}
    assert pace.json("screen", "diff", before, before) == unchanged
    change = pace.json("screen", "diff", before, after)
    [(x, y, width, height)] = change["regions"]
    assert change["meaningful"]
    assert x < 100 < x + width
    assert y < 105 < y + height


@pytest.mark.parametrize("command", [("read",), ("find", "Save"), ("enable",)])
def test_no_display(pace, command):
    assert "display" in pace.error("screen", *command, status=1)


def test_a_file_that_is_no_image_or_too_large(pace, tmp_path):
    (tmp_path / "notes.png").write_text("Not a picture")
    Image.new("1", (30_000, 30_000)).save(tmp_path / "huge.png")
    for name in ("notes.png", "huge.png", "missing.png"):
        assert name in pace.error("screen", "read", "--image", tmp_path / name, status=2)
        assert name in pace.error("screen", "diff", *[tmp_path / name] * 2, status=2)


def test_a_language_that_ocr_cannot_read_is_reported(pace, tmp_path):
    assert pace("config", "set", "screen.languages", "de, ru").stdout == "de, ru\n"
    result = pace("screen", "read", "--no-vision", "--image", picture(tmp_path / "a.png", "Hallo"))
    assert "Russian" in result.stderr
    assert "Hallo" in result.stdout


def test_marks_replace_neither_their_picture_nor_another_kind_of_file(pace, tmp_path):
    file, notes = picture(tmp_path / "a.png", "Hello"), tmp_path / "notes.txt"
    notes.write_text("Mine")
    for marks in (file, notes):
        before = marks.read_bytes()
        assert "replace" in pace.error(
            "screen", "read", "--image", file, "--marks", marks, status=2
        )
        assert marks.read_bytes() == before


@pytest.mark.parametrize("command", [("read", "--image", ""), ("find", " ")])
def test_an_empty_argument(pace, command):
    assert "empty" in pace.error("screen", *command, status=2)
