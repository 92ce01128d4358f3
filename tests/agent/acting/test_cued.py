import pytest

from pace.agent.acting.cued import cued
from pace.agent.acting.wording import Wording
from pace.core.phrases import LANGUAGES
from pace.core.tables import table
from tests.support.fake_desktop import FakeAccessibility
from tests.support.kit import all_tools, fake_kit


@pytest.fixture
def tools():
    return {each.name: each for each in all_tools(fake_kit(FakeAccessibility()))}


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("fire up the calculator", [("open_app", "calculator")]),
        ("take me back to the editor", [("switch_to", "editor")]),
        ("it's too loud", [("change_volume", -10)]),
        ("put the volume at thirty", [("set_volume", 30)]),
        ("make the text bigger", [("shortcut", "zoom_in")]),
        ("jot down milk and eggs", [("type", "milk and eggs")]),
        ("head to example.com", [("open_link", "example.com")]),
        ("turn the heating down", []),
        ("undo my payment", []),
        ("type Ana in the name box", []),
        ("set timer 5", []),
    ],
)
def test_a_tool_is_offered_only_if_it_accounts_for_every_word(tools, clause, expected):
    offered = [
        (each.tool.name, *(one["enum"][0] for one in each.option.arguments["properties"].values()))
        for each in cued(clause, tools.values(), Wording("en"))
    ]
    assert offered == expected


def test_every_cue_names_a_tool_and_one_of_its_values(tools):
    cues = table("pace.agent.acting", "cues")
    for key in (*cues["withheld"], *(key for each in LANGUAGES for key in cues[each])):
        name, _, value = key.partition(".")
        first = next(iter(tools[name].schema["properties"].values()), {})
        assert not value or value in first.get("enum", [value]), key
