import os
from itertools import count
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.actions.system import files
from pace.actions.system.addresses import judge_url, url_of
from pace.actions.tools import Occasion
from pace.core.elements import Role
from tests.support.fake_desktop import control, window


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("the text editor", "Mousepad"),
        ("mouse pad", "Mousepad"),
        ("the Mousepad app", "Mousepad"),
        ("calculator", "Galculator"),
        ("file manager", "File Manager PCManFM"),
        ("my files", "File Manager PCManFM"),
        ("writer", "LibreOffice Writer"),
        ("rider", "LibreOffice Writer"),
        ("libre office writer", "LibreOffice Writer"),
        ("letter", "LibreOffice Writer"),
        ("calc", "LibreOffice Calc"),
        ("Chrome", "Chromium Web Browser"),
        ("fire fox", "Firefox"),
        ("a terminal", "LXTerminal"),
        ("vim", "Vim"),
    ],
)
async def test_an_app_opens_by_what_people_call_it(pc, said, meant):
    result = await pc.do("open_app", name=said)
    assert (result.outcome, pc.apps.launched) == ("confirmed", [meant])


@pytest.mark.parametrize(
    ("language", "said"),
    [("de", "den Taschenrechner"), ("es", "la calculadora"), ("fr", "la calculatrice")],
)
async def test_kinds_have_names_in_each_language(computer_in, language, said):
    pc = computer_in(language)
    await pc.do("open_app", name=said)
    assert pc.apps.launched == ["Galculator"]


@pytest.mark.parametrize("said", ["spotify", "the", "calendar", "fire", "--help", "store"])
async def test_what_is_not_there_opens_and_presses_nothing(pc, said):
    pc.write("spotify invoice.pdf")
    result = await pc.do("open_app", name=said)
    assert result.message == f"I found no app, file or control called {said}."
    assert pc.apps.launched == pc.apps.opened == pc.desktop.pressed == []


async def test_several_apps_are_a_choice_unless_one_is_the_default(pc):
    await pc.do("open_app", name="the browser", answer="Firefox")
    assert (len(pc.user.questions), pc.apps.launched) == (1, ["Firefox"])
    pc.apps.defaults["x-scheme-handler/https"] = "chromium"
    await pc.do("open_app", name="the browser")
    assert pc.apps.launched == ["Firefox", "Chromium Web Browser"]


async def test_a_running_app_is_switched_to_and_another_is_started(pc):
    pc.windows.show("Mousepad", "notes")
    pc.windows.show("Firefox", "news")
    await pc.do("open_app", name="mousepad")
    assert (pc.titles, pc.apps.launched) == (["notes", "news"], [])
    await pc.do("switch_to", name="calculator")
    assert pc.apps.launched == ["Galculator"]


async def test_an_app_that_shows_no_window_stops_a_chain(pc):
    pc.apps.shows_windows = False
    result = await pc.do("open_app", name="mousepad")
    assert not result.outcome.went_well
    assert "no window has appeared" in result.message


async def test_a_dry_run_opens_nothing(pc):
    result = await pc.do("open_app", name="mousepad", occasion=Occasion(dry_run=True))
    assert (result.message, pc.apps.launched) == ("I would open Mousepad.", [])


@pytest.mark.parametrize(
    ("tool", "said", "label"),
    [
        ("open_app", "the File menu", "File"),
        ("open_app", "settings", "Settings"),
        ("switch_to", "the Advanced tab", "Advanced"),
    ],
)
async def test_a_control_with_that_label_is_pressed(pc, tool, said, label):
    controls = control("File", Role.MENU), "Settings", control("Advanced", Role.TAB)
    pc.desktop.windows = [window(*controls)]
    pc.desktop.effects[label] = lambda: pc.desktop.windows.append(window("Back"))
    await pc.do(tool, name=said)
    assert (pc.desktop.pressed, pc.apps.launched) == ([label], [])


async def test_a_control_keeps_its_gate_and_cannot_pose_as_an_app(pc):
    pc.desktop.windows = [window("Delete", control("Firefox", Role.LINK))]
    assert (await pc.do("open_app", name="delete")).outcome == "needs_approval"
    await pc.do("open_app", name="firefox")
    assert (pc.desktop.pressed, pc.apps.launched) == ([], ["Firefox"])


@pytest.mark.parametrize("tool", ["open_file", "open_app"])
@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("the budget spreadsheet", "Work/Budget 2031.ods"),
        ("notes dot txt", "notes.txt"),
        ("Notes.TXT", "notes.txt"),
        ("my downloads folder", "Downloads"),
        ("the work folder", "Work"),
        ("~/Work/budget.pdf", "Work/budget.pdf"),
        ("work slash nothing or budget pdf", None),
        ("-rf.txt", "-rf.txt"),
        ("zoes cv", "Work/Zoë's CV #1.odt"),
        ("secret.txt", None),
    ],
)
async def test_a_file_opens_by_path_or_words(pc, tool, said, meant):
    pc.write("Work/Budget 2031.ods", "Work/budget.pdf", "Work/Zoë's CV #1.odt", "notes.txt")
    pc.write("notes.md", "-rf.txt", "Downloads/a", ".hidden/secret.txt", "node_modules/secret.txt")
    await pc.do(tool, name=said)
    assert pc.apps.opened == ([(pc.home / meant).as_uri()] if meant else [])


async def test_files_of_one_name_are_told_apart_by_their_folders(pc):
    pc.write("Work/notes.txt", "School/notes.txt")
    await pc.do("open_file", name="notes", answer="school")
    assert pc.apps.opened == [(pc.home / "School/notes.txt").as_uri()]


async def test_open_it_opens_the_file_that_was_named(pc):
    assert (await pc.do("open_app", name="it")).outcome == "failed"
    pc.write("Old/tax 2029.pdf", "New/tax 2030.pdf")
    os.utime(pc.home / "Old/tax 2029.pdf", (0, 0))
    (pc.home / "New/loop").symlink_to(pc.home)
    found = await pc.do("find_file", name="tax")
    assert found.message == "I found 2, and the newest is tax 2030.pdf in New."
    await pc.do("open_app", name="it")
    assert pc.apps.opened == [(pc.home / "New/tax 2030.pdf").as_uri()]


async def test_a_search_that_is_cut_short_says_so(pc, monkeypatch):
    pc.write("a/first.txt", "a/b/c/d/e/last.txt")
    monkeypatch.setattr(files, "monotonic", count(step=files.SEARCH_SECONDS / 4).__next__)
    assert "ran out of time" in (await pc.do("find_file", name="last")).message
    found = await pc.do("find_file", name="first")
    assert found.message.startswith("first.txt is in a. I ran out of time")


async def test_a_program_file_asks_first(pc):
    pc.write("setup.sh")
    assert (await pc.do("open_app", name="setup")).outcome == "needs_approval"
    assert pc.apps.opened == []
    assert (await pc.do("open_file", name="setup.sh", answer=True)).outcome == "confirmed"


@pytest.mark.parametrize("name", ["/no/such", "~nobody-at-all/x", "a/\0", "x/" + "y" * 900, "..."])
async def test_a_path_that_cannot_be_is_only_not_found(pc, name):
    assert "I found no file" in (await pc.do("open_file", name=name)).message


@pytest.mark.parametrize(
    ("said", "url"),
    [
        ("example dot com slash help", "https://example.com/help"),
        ("Example.com slash Help.", "https://example.com/help"),
        ("my shop dot example", "https://myshop.example"),
        ("localhost colon 8000 slash a dash b", "http://localhost:8000/a-b"),
        ("HTTP://example.com/A b?q=1", "http://example.com/A%20b?q=1"),
        ("example.com/Help", "https://example.com/Help"),
        ("the weather", None),
        ("--version", None),
        ("https://", None),
        ("", None),
    ],
)
async def test_an_address_opens_as_it_was_meant(pc, said, url):
    await pc.do("open_link", url=said)
    assert pc.apps.opened == ([url] if url else [])


async def test_open_takes_an_address_too(pc):
    await pc.do("open_app", name="example dot com")
    assert pc.apps.opened == ["https://example.com"]


@pytest.mark.parametrize(
    ("url", "by_model"),
    [
        ("file:///tmp/setup.sh", False),
        ("mailto:sam@example.com", False),
        ("https://bank.example@other.example", False),
        ("https://example.com", True),
    ],
)
async def test_other_schemes_and_the_models_links_ask_first(pc, url, by_model):
    result = await pc.do("open_link", url=url, occasion=Occasion(by_model=by_model))
    assert (result.outcome, pc.apps.opened) == ("needs_approval", [])


@given(st.lists(st.sampled_from([*"a.:/@[]- \n\0é1", "http", "file", " dot ", "://"])).map("".join))
def test_only_a_web_page_ever_opens_unasked(address):
    if url := url_of(address, "en"):
        assert url[0].isalpha() and url.isprintable() and " " not in url
        assert judge_url(url).consequence or urlsplit(url).scheme in ("http", "https")


@pytest.mark.parametrize("name", ["it", "that file"])
async def test_a_file_found_by_a_misheard_plural_is_then_opened(pc, name):
    pc.write("Travel/packing list.txt")
    assert "packing list.txt" in (await pc.do("find_file", name="packing lists")).message
    assert "packing list" in (await pc.do("open_file", name=name)).message
