import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Element, Role, Source, State
from pace.core.errors import BadInputError
from pace.core.geometry import Box
from pace.screen import map_file


def piped(content):
    reading, writing = os.pipe()
    os.write(writing, content)
    os.close(writing)
    try:
        return map_file.load(Path(f"/dev/fd/{reading}"))
    finally:
        os.close(reading)


boxes = st.builds(Box, *[st.integers(-9999, 9999)] * 2, *[st.integers(1, 9999)] * 2)
elements = st.builds(
    Element,
    st.just(""),
    st.sampled_from(Role),
    st.text(max_size=9),
    st.frozensets(st.sampled_from(State)),
    st.none() | boxes,
    st.text(max_size=9),
    st.sampled_from(Source),
)


@given(st.lists(elements, max_size=4))
def test_what_was_printed_is_read_back(printed):
    loaded = piped(json.dumps({"elements": map_file.to_json(printed)}).encode())
    assert [(id, replace(each, id="")) for id, each in loaded] == list(enumerate(printed, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_written_by_hand(encoding):
    entries = [
        {"id": "ok", "role": "Push Button", "label": "Schließen", "box": [1.5, 2, 3, 4]},
        {"id": 7, "role": "entry", "label": None, "box": {"x": -5, "y": 0, "w": 9, "h": 8}},
        {"id": "7", "role": "gizmo", "label": 42, "source": "OCR", "states": ["Disabled", "x"]},
        {"role": "menu item", "colour": "red", "box": [-1, -1, -1, -1]},
    ]
    text = json.dumps({"elements": entries}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert piped(text.encode(encoding)) == [
        ("ok", Element("1", Role.BUTTON, "Schließen", box=Box(1, 2, 4, 4))),
        (7, Element("2", Role.FIELD, "", box=Box(-5, 0, 9, 8))),
        ("7", Element("3", Role.TEXT, "42", frozenset({State.DISABLED}), source=Source.OCR)),
        (4, Element("4", Role.MENU_ITEM, "")),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON at line 1"),
        (b"\x89PNG\r\n", "not JSON in UTF-8"),
        (b'{"entities": []}', 'no list of "elements"'),
        (b"[7]", "Element 1 .* is not an object"),
        (b'[{}, {"box": [1, 2, 3]}]', 'Element 2 .* unusable "box"'),
        (b'[{"box": [1e999, 2, 3, 4]}]', 'unusable "box"'),
        (b'[{"id": [1]}]', 'unusable "id"'),
        (b'[{"label": {}}]', 'unusable "label"'),
        (b'[{"id": 1}, {"id": 1}]', "repeats an id"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b"[" + b"{}," * 50_000 + b"{}]", "over 50,000 elements", id="many"),
        pytest.param(b" " * 21 * 2**20, "over 20 MB", id="large"),
    ],
)
def test_anything_else_is_refused_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "map.json"
    path.write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        map_file.load(path)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="Could not read"):
        map_file.load(tmp_path)
