import asyncio
from dataclasses import replace

import pytest

from pace.actions.dictation import Dictation
from pace.actions.executor import Executor
from pace.actions.tools import Occasion
from pace.core.actions import HIDDEN, Situation, ToolCall
from pace.core.elements import Role
from pace.core.events import Notice
from pace.core.geometry import Box
from tests.support.fake_desktop import FakeAccessibility, FakeDisplay, control, editor, window
from tests.support.fake_input import FakeInput
from tests.support.kit import fake_kit


@pytest.fixture(autouse=True)
def vocabulary(monkeypatch, tmp_path):
    monkeypatch.setenv("PACE_HOME", str(tmp_path))
    for module in ("caret", "placing"):
        monkeypatch.setattr(f"pace.actions.dictation.{module}.PAUSES_SECONDS", (0, 0))
    return tmp_path / "vocabulary.txt"


class Writer:
    def __init__(self, desktop):
        self.desktop, self.hands, self.display = desktop, FakeInput(desktop), FakeDisplay()
        self.kit = fake_kit(desktop, self.hands, self.display)
        self.dictation = Dictation(self.kit)
        self.executor = Executor(self.dictation.tools)

    async def do(self, tool, occasion=None, /, **arguments):
        return await self.executor.run(ToolCall(tool, arguments), occasion or Occasion(spoken=True))

    async def say(self, text, **occasion):
        return await self.do("type", Occasion(**{"spoken": True} | occasion), text=text)

    def open_chat(self):
        chat = editor(app="Slack")
        self.desktop.windows += chat.windows
        self.desktop.multiline |= chat.multiline


async def test_each_scratch_takes_back_one_dictation():
    pace = Writer(editor("Done."))
    assert (await pace.say("next item")).outcome == "confirmed"
    assert pace.desktop.text == "Done. Next item"
    await pace.say("Comma, new line, and more.")
    for left in ("Done. Next item", "Done."):
        assert (await pace.do("scratch_that")).outcome == "confirmed"
        assert pace.desktop.text == left
    assert (await pace.do("scratch_that")).outcome == "failed"


async def test_scratching_and_undoing_keep_in_step():
    pace = Writer(editor())
    for word in ("one", "two", "three"):
        await pace.say(word)
    steps = [("undo", "One two"), ("scratch_that", "One"), ("undo", "One two")]
    for tool, left in [*steps, ("scratch_that", "One"), ("scratch_that", "")]:
        await pace.do(tool)
        assert pace.desktop.text == left


@pytest.mark.parametrize("tool", ["undo", "scratch_that"])
async def test_the_users_own_edit_is_never_undone(tool):
    pace = Writer(editor("Done."))
    await pace.say("next item")
    pace.desktop.write("Done. Next Item")
    assert (await pace.do(tool)).outcome == "refused"
    assert pace.desktop.text == "Done. Next Item"


async def test_undo_brings_back_a_selection_that_was_typed_over():
    pace = Writer(editor())
    pace.desktop.write("a\nb and c", (0, 3))
    await pace.say("All.")
    assert pace.desktop.text == "All and c"
    await pace.do("undo")
    assert pace.desktop.text == "a\nb and c"


async def test_a_deleted_tab_comes_back_by_the_apps_own_undo():
    pace = Writer(editor("a\tb"))
    pace.hands.effects["ctrl+z"] = lambda: pace.desktop.write("a\tb", (1, 3))
    await pace.do("move_caret", direction="back", unit="character", count=2, then="delete")
    assert (await pace.do("undo")).outcome == "confirmed"
    assert (pace.desktop.text, pace.desktop.selection) == ("a\tb", (3, 3))


async def test_queued_dictations_wait_for_the_keys_and_take_their_spacing_in_turn():
    pace = Writer(editor())
    pace.hands.hands_off.clear()
    tool, occasion = pace.executor.tools["type"], Occasion(spoken=True)
    calls = [{"text": "We are all done here."}, {"text": "quit"}]
    plans = [asyncio.sleep(0, await tool.plan(each, occasion)) for each in calls]
    queued = asyncio.gather(*(pace.executor.use(tool, {}, occasion, plan) for plan in plans))
    await asyncio.sleep(0.01)
    assert not pace.hands.typed
    pace.hands.hands_off.set()
    await queued
    assert pace.desktop.text == "We are all done here. Quit"


@pytest.mark.parametrize("since", ["the key press", "the plan"])
async def test_nothing_lands_where_the_focus_has_gone_and_the_text_is_kept(since):
    pace = Writer(editor("Dear"))
    tool, arguments = pace.executor.tools["type"], {"text": "Anna, hello."}
    occasion, ahead = Occasion(spoken=True), None
    if since == "the plan":
        ahead = asyncio.sleep(0, await tool.plan(arguments, occasion))
    else:
        occasion = replace(occasion, situation=Situation(window=pace.desktop.windows[0]))
    pace.open_chat()
    result = await pace.executor.use(tool, arguments, occasion, ahead)
    assert (result.outcome, pace.hands.typed) == ("refused", [])
    assert "Anna" not in result.message
    pace.desktop.windows.pop()
    await pace.do("type_kept")
    assert pace.desktop.text == "Dear Anna, hello"
    assert (await pace.do("type_kept")).outcome == "failed"


async def test_the_rest_of_a_half_typed_text_is_kept():
    pace = Writer(editor())
    pace.hands.characters_left = 7
    assert (await pace.say("We shall see about that.")).outcome == "failed"
    pace.hands.characters_left = None
    await pace.do("type_kept")
    assert pace.desktop.text == "We shall see about that."


async def test_text_for_an_app_that_is_not_responding_is_kept():
    pace = Writer(editor())
    pace.desktop.responding = False
    assert (await pace.say("hello")).outcome == "failed"
    pace.desktop.responding = True
    await pace.do("type_kept")
    assert pace.desktop.text == "Hello"


async def test_a_field_that_takes_nothing_is_not_claimed():
    pace = Writer(editor("Fixed"))
    pace.hands.type = lambda text, _: asyncio.sleep(0, len(text))
    assert (await pace.say("hello")).outcome == "no_effect"


@pytest.mark.parametrize("place", [{"app": "Slack"}, {"terminal": True}, {"multiline": False}])
async def test_a_line_break_sends_and_runs_nothing(place):
    pace = Writer(editor(**place))
    result = await pace.say("one\ntwo new line three\n", spoken=False)
    assert pace.desktop.text.lower() == "one two three"
    assert "one line" in result.message
    assert (await pace.say("New line.")).outcome == "no_effect"
    await pace.do("replace_text", old="two", new="new line")
    assert not pace.hands.chords


async def test_letters_are_not_sent_to_a_button_but_a_calculator_takes_a_sum():
    buttons = window(*"0123456789")
    pace = Writer(FakeAccessibility(replace(buttons, focus=buttons.elements[0].id)))
    assert (await pace.say("quit")).outcome == "failed"
    assert (await pace.say("Twelve plus 7.")).outcome == "unverified"
    pace.desktop.windows = [window("Play")]
    assert (await pace.say("5")).outcome == "failed"
    assert "".join(pace.hands.typed) == "12+7"


async def test_a_window_with_no_tree_is_typed_into_but_nothing_is_claimed():
    pace = Writer(FakeAccessibility())
    pace.display.show(window(), Box(0, 0, 800, 600))
    assert (await pace.say("rm", by_model=True)).outcome == "needs_approval"
    await pace.do("dictation", on=True)
    for text in ("This is the first.", "Second, new line, third."):
        assert (await pace.say(text)).outcome == "unverified"
    assert (await pace.do("scratch_that")).outcome == "failed"
    assert ("".join(pace.hands.typed), pace.hands.chords) == ("This is the first. Second third", [])


async def test_a_password_is_typed_and_is_nowhere_else():
    pace = Writer(editor(role=Role.PASSWORD))
    results = [await pace.say("hunter2", dry_run=True, by_model=True), await pace.say("Hunter2.")]
    assert pace.desktop.text == "hunter2"
    pace.hands.characters_left = 2
    results.append(await pace.say("hunter2"))
    assert all(each.arguments == {"text": HIDDEN} for each in results)
    results += [await pace.do(tool) for tool in ("type_kept", "scratch_that", "undo")]
    assert not any(each.outcome.went_well for each in results[2:])
    assert "hunter" not in str(results).lower()


async def test_a_terminals_password_prompt_makes_the_text_a_secret():
    pace = Writer(editor("[sudo] password for ada: ", terminal=True))
    assert (await pace.say("hunter2")).arguments == {"text": HIDDEN}


async def test_dictation_mode_is_silent():
    pace = Writer(editor())
    await pace.do("dictation", on=True)
    assert pace.dictation.is_on
    assert [(await pace.say("hi")).message, (await pace.do("scratch_that")).message] == ["", ""]
    await pace.do("dictation", on=False)
    assert not pace.dictation.is_on
    assert (await pace.say("hi")).message == "Typed."


async def test_the_planners_text_is_taken_literally():
    pace = Writer(editor("Done."))
    await pace.say("a comma, period.", by_model=True)
    assert pace.desktop.text == "Done. a comma, period."


async def test_spelling():
    pace = Writer(editor("Dear"))
    await pace.do("spell", letters="Capital J-O-E.")
    assert pace.desktop.text == "Dear Joe"


async def test_a_correction_leaves_the_caret_where_dictation_goes_on():
    pace = Writer(editor("Monday is bad, so come on Monday at ten"))
    await pace.do("replace_text", old="monday", new="Wednesday.")
    await pace.do("delete_text", phrase="so")
    await pace.say("sharp")
    assert pace.desktop.text == "Monday is bad, come on Wednesday at ten sharp"
    for _ in range(3):
        await pace.do("undo")
    assert pace.desktop.text == "Monday is bad, so come on Monday at ten"
    assert (await pace.do("delete_text", phrase="Friday")).outcome == "failed"


async def test_selecting_and_placing_by_phrase():
    pace = Writer(editor("one big dog"))
    await pace.do("select_text", phrase="Big.")
    await pace.say("Small.")
    await pace.do("place_caret", phrase="dog", side="before")
    await pace.say("brown")
    assert pace.desktop.text == "one small brown dog"


@pytest.mark.parametrize(
    ("move", "after"),
    [
        (("back", "word", 2, "delete"), "one two\nthree| six"),
        (("forward", "word", 1, "delete"), "one two\nthree four five,|"),
        (("back", "word", 2, "select"), "one two\nthree [four five,] six"),
        (("back", "character", 3, "delete"), "one two\nthree four fi| six"),
        (("back", "line", 1, "delete"), "one two\n| six"),
        (("back", "line", 1, "nothing"), "one two|\nthree four five, six"),
        (("back", "document_edge", 1, "select"), "[one two\nthree four five,] six"),
    ],
)
async def test_moving_by_units(move, after):
    pace, text = Writer(editor()), "one two\nthree four five, six"
    pace.desktop.write(text, (24, 24))
    arguments = dict(zip(("direction", "unit", "count", "then"), move, strict=True))
    assert (await pace.do("move_caret", **arguments)).outcome == "confirmed"
    now, (start, end) = pace.desktop.text, sorted(pace.desktop.selection)
    assert now[:start] + (f"[{now[start:end]}]" if start < end else "|") + now[end:] == after
    await pace.do("undo")
    assert pace.desktop.text == text


async def test_a_move_at_the_edge_has_no_effect_and_no_list_loses_an_item():
    pace = Writer(editor("end"))
    move = {"direction": "forward", "unit": "character", "then": "delete"}
    assert (await pace.do("move_caret", **move)).outcome == "no_effect"
    item = control("report.txt", Role.ITEM)
    pace.desktop.windows = [window(item, focus=item.id)]
    assert (await pace.do("move_caret", **move)).outcome == "failed"
    assert pace.hands.chords == ["shift+right"]


async def test_the_vocabulary_is_read_when_it_changes(vocabulary):
    pace = Writer(editor("Kubernetes"))
    await pace.do("select_text", phrase="kubernetes")
    await pace.do("add_word")
    await pace.say("Use cooper netties")
    assert (pace.desktop.text, vocabulary.read_text()) == ("Use Kubernetes", "Kubernetes\n")
    vocabulary.write_bytes("\ufeff# mine\r\n\r\n  See Sharp=C#  \r\n".encode())
    await pace.say("and see sharp")
    assert pace.desktop.text == "Use Kubernetes and C#"


@pytest.mark.parametrize("content", [b"a =\n", "Zoë".encode("utf-16"), b"word\n" * 30_000])
async def test_a_bad_vocabulary_is_reported_and_costs_no_dictation(vocabulary, content):
    vocabulary.write_bytes(content)
    pace, events = Writer(editor()), []
    with pace.kit.events.subscribed(events.append):
        await pace.say("hello")
    assert pace.desktop.text == "Hello"
    assert [str(vocabulary) in each.message for each in events if isinstance(each, Notice)] == [
        True
    ]
    assert (await pace.do("add_word", word="Ada")).outcome == "failed"
    assert vocabulary.read_bytes() == content


@pytest.mark.parametrize(("text", "typed"), [("Anna.", "Anna"), ("It is fine.", "It is fine.")])
async def test_a_typed_command_s_full_stop_stays_out_of_a_short_entry(text, typed):
    pace = Writer(editor(multiline=False))
    await pace.say(text, spoken=False)
    assert pace.desktop.text == typed
