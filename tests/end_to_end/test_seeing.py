"""Questions about real apps, put to one running assistant."""

import json

import pytest

from pace.screen.images import read_image
from tests.support import apps
from tests.support.desk import Desk, wait_until
from tests.support.program import Pace, assistant
from tests.support.voices import spoken, words_in

PAGE = """<title>Your order</title><h1>Your order</h1>
<p style="color: #c00">Your card was not accepted by the bank.</p>
<table><tr><td>Blue kettle<td>$34.99<td><button>Remove</button>
<tr><td>Red toaster<td>$21.50<td><button>Remove</button></table>
<p><label>Password <input type=password value=hunter2></label></p>
<canvas id=paper></canvas><script>
const pen = paper.getContext("2d");
pen.font = "20px sans-serif";
pen.fillText("Voucher code SPRING27", 10, 30);
</script>"""


@pytest.fixture(scope="module")
def pace(desk, tmp_path_factory):
    return Pace(desk.env, tmp_path_factory.mktemp("home"), {"screen.excluded_apps": ["Accounts"]})


@pytest.fixture(scope="module", autouse=True)
def terminal(pace):
    with assistant(pace.env) as program:
        yield program


def ask(pace, question):
    return pace.json("ask", "--silent", question)["reply"]


def wait_for(pace, text):
    """An app needs a moment to paint."""
    wait_until(lambda: text in pace("screen", "read", "--no-vision").stdout, text, 40)


def test_spoken_questions_about_an_editor_and_a_dialog(desk, room, pace, terminal):
    def hear(question):
        terminal.skip()
        release = room.ask(spoken(question))
        return terminal.reply(), words_in(room.speaker.since(release))

    with apps.gtk(desk):
        wait_for(pace, "budget review")
        assert hear("What's the phone number here?")[0] == "The phone number is +1 202 555 0143."
        with desk.app("zenity", "--error", "--text=The disk is full."):
            wait_for(pace, "The disk is full")
            reply, heard = hear("Read that error.")
            assert reply == "It says: The disk is full."
            assert "full" in heard
            overview = ask(pace, "What's on my screen?")
            assert "The disk is full" in overview
            assert "Mousepad" in overview


def test_a_line_that_was_just_typed_is_in_the_answer(desk, pace):
    with apps.gtk(desk, dark=True, text="Nothing yet"):
        wait_for(pace, "Nothing yet")
        assert "can't see" in ask(pace, "What's the email address here?")
        desk.run("xdotool", "type", "ana@example.org ")
        assert "ana@example.org" in ask(pace, "What's the email address here?")


def test_a_page_is_read_from_its_tree_and_its_canvas_by_ocr(desk, pace, tmp_path):
    with apps.chromium(desk, PAGE):
        wait_for(pace, "Red toaster")
        assert "card was not accepted" in ask(pace, "Read that error.")
        assert "SPRING27" in ask(pace, "What's the voucher code on this page?")
        assert "Red toaster" in ask(pace, "Which is the cheapest?")
        found = pace.json("screen", "read", "--no-vision", "--marks", tmp_path / "marks.png")
        live = pace.json("screen", "find", "the Remove next to red toaster")
    by_label = {each["label"]: each for each in found["elements"]}
    assert by_label["Voucher code SPRING27"]["source"] == "ocr"
    assert by_label["Red toaster"]["source"] == "accessibility"
    assert "hunter2" not in json.dumps(found)
    assert read_image(tmp_path / "marks.png").shape[:2] == (1080, 1920)

    (tmp_path / "map.json").write_text(json.dumps(found))
    phrases = "the Remove next to red toaster\nRemove\nthe elephant\n"
    picks = pace.lines("screen", "find", "-", "--map", tmp_path / "map.json", input=phrases)
    assert [each["status"] for each in picks] == ["found", "ambiguous", "none"]
    assert picks[0]["id"] == live["id"] == by_label["$21.50"]["id"] + 1


def test_an_excluded_app_behind_the_front_one_is_in_no_map_or_picture(desk, pace, tmp_path):
    with apps.qt(desk), desk.app("zenity", "--info", "--text=Lunch is ready"):
        wait_for(pace, "Lunch is ready")
        found = pace("screen", "read", "--no-vision", "--marks", tmp_path / "marks.png").stdout
    in_picture = pace("screen", "read", "--no-vision", "--image", tmp_path / "marks.png").stdout
    assert "is ready" in in_picture
    for word in ("Stationery", "Account settings", "example.com"):
        assert word not in found + in_picture


def test_with_accessibility_off_pace_reads_pixels_and_offers_to_switch_it_on(tmp_path):
    with Desk(accessibility=False) as desk, apps.chromium(desk, "<p>Ring 020 7946 0958 today"):
        pace = Pace(desk.env, tmp_path, {"language": "en_GB"})
        wait_for(pace, "7946")
        answer = pace("ask", "--silent", "What's the phone number here?")
        assert "020 7946 0958" in answer.stdout
        assert "pace screen enable" in answer.stderr
        assert "Chromium" in pace.json("screen", "enable")["restart"]


@pytest.mark.parametrize("opening", ["alert('Wrong password')", "box.showModal()"])
def test_a_revealed_password_stays_hidden_behind_a_dialog(desk, pace, opening):
    page = f"""<title>Login</title><p><label>Password <input value="plain secret words"></label>
        <dialog id=box>Wrong password <button>OK</button></dialog>
        <script>onkeyup = () => {opening}</script>"""
    with apps.chromium(desk, page):
        wait_for(pace, "Password")
        desk.run("xdotool", "key", "n")
        wait_for(pace, "Wrong password")
        assert "secret" not in pace("screen", "read", "--no-vision").stdout
        assert "Wrong password" in ask(pace, "What does the dialog say?")
