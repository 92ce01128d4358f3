"""Conversations that act: chains, questions, dictation, undo and secrets."""

import asyncio
from dataclasses import replace

import pytest

from pace.app.requests import Requests
from pace.core.actions import HIDDEN
from pace.core.database import transaction
from pace.core.elements import Role
from pace.core.events import Asked, Heard, Replied, TurnEnded
from pace.core.geometry import Box
from pace.core.paths import phrases_file
from tests.support.fake_desktop import control, window
from tests.support.scripted import until


def show(pace, *controls, app="Editor", **options):
    """Puts a window in front, with its controls one below the other and the focus in the first."""
    elements = [control(each) if isinstance(each, str) else each for each in controls]
    elements = [replace(e, box=Box(10, 10 + 60 * n, 200, 30)) for n, e in enumerate(elements)]
    shown = window(*elements, focus=elements[0].id, **options)
    pace.desktop.windows.append(shown)
    pace.display.show(shown, Box(0, 0, 800, 600), app)
    return shown


def edit(pace, text="", *others):
    shown = show(pace, control("Text", Role.FIELD, text=text), *others)
    pace.desktop.multiline.add(shown.focus)


def outcomes(turn):
    return [(action.tool, action.outcome) for action in turn.actions]


async def test_a_command_that_is_taken_back_before_the_release_does_nothing(pace):
    edit(pace)
    await pace.press()
    await pace.talk("Select all")
    await pace.pause(20)
    await pace.talk("no, wait.")
    await pace.release()
    await pace.turn(0)
    assert not pace.input.chords


async def test_a_chain_runs_in_order_and_stops_at_the_first_failure(pace):
    edit(pace, "Some words")
    turn = await pace.ask("Select all, then click Frobnicate, then press backspace.")
    assert outcomes(turn) == [("shortcut", "confirmed"), ("press", "failed")]
    assert pace.desktop.text == "Some words"


async def test_a_chain_goes_on_after_a_spoken_yes_and_asks_again_for_its_next_step(pace):
    show(pace, "Delete", "Send")
    pace.desktop.effects["Delete"] = lambda: pace.desktop.change("Delete", label="Deleted")
    await pace.speak("Click Delete, then click Send.")
    await until(lambda: pace.seen(Asked))
    await pace.speak("Yes.")
    await until(lambda: pace.seen(Asked)[1:])
    await pace.ask("No.")
    assert pace.desktop.pressed == ["Delete"]


@pytest.mark.parametrize("answer", ["Two.", "The second one.", "Export image."])
async def test_ambiguity_is_settled_by_name_or_number(pace, answer):
    show(pace, "Export PDF", "Export image")
    await pace.speak("Click Export.")
    (asked,) = await until(lambda: pace.seen(Asked))
    assert asked.is_open and "2: Export image" in asked.question
    await pace.ask(answer)
    assert pace.desktop.pressed == ["Export image"]


async def test_a_new_request_leaves_the_question_unanswered(pace):
    show(pace, "Export PDF", "Export image")
    await pace.speak("Click Export.")
    await until(lambda: pace.seen(Asked))
    await pace.speak("What is the capital of France?")
    await pace.turn(1)
    assert "Paris" in pace.said
    assert not pace.desktop.pressed


async def test_a_late_yes_approves_nothing(pace, monkeypatch):
    monkeypatch.setattr("pace.actions.executor.APPROVAL_SECONDS", -1)
    await pace.speak("Click Delete.")
    await until(lambda: pace.seen(Asked))
    assert "expired" in (await pace.ask("Yes.")).reply
    assert not pace.desktop.pressed


async def test_a_plan_made_long_before_the_release_is_judged_again(pace, monkeypatch):
    monkeypatch.setattr("pace.actions.steps._FRESH_SECONDS", 0)
    show(pace, "OK", control("All done.", Role.TEXT), is_dialog=True)
    await pace.press()
    await pace.talk("Click OK.")
    await pace.pause(60)
    pace.desktop.change("All done.", label="Delete all files?")
    await pace.release()
    await until(lambda: pace.seen(Asked))
    assert not pace.desktop.pressed


async def test_again_repeats_and_undo_takes_back_one_step_at_a_time(pace):
    edit(pace, "Done.")
    await pace.ask("Type next item")
    await pace.ask("Again.")
    assert pace.desktop.text == "Done. Next item next item"
    await pace.ask("Undo that.")
    await pace.ask("Undo that.")
    assert pace.desktop.text == "Done."
    assert "nothing to undo" in (await pace.ask("Undo that.")).reply


async def test_undo_does_not_reach_past_what_cannot_be_undone(pace):
    edit(pace, "", "Refresh")
    pace.desktop.effects["Refresh"] = lambda: pace.desktop.change("Refresh", label="Stop")
    await pace.type("type Hello")
    await pace.type("click Refresh")
    assert "press Refresh" in (await pace.type("undo that")).reply
    assert pace.desktop.text == "Hello"


async def test_in_dictation_mode_the_next_press_loses_nothing_and_keeps_the_order(pace):
    edit(pace)
    await pace.ask("Start dictation.")
    pace.input.hands_off.clear()  # the keys are down again before the first sentence is typed
    for sentence in ("Can you shorten this for me?", "This one is wrong.", "Scratch that.", "Quit"):
        await pace.speak(sentence)
    pace.input.hands_off.set()
    await pace.turn(4)
    assert pace.desktop.text == "Can you shorten this for me? Quit"
    assert not pace.model.prompts
    await pace.ask("Stop dictation.")
    assert "Paris" in (await pace.ask("What is the capital of France?")).reply


async def test_text_does_not_follow_the_focus_into_a_chat(pace):
    edit(pace)
    await pace.press()
    await pace.talk("Type my private")
    show(pace, control("Message", Role.FIELD), "Send", app="Slack")
    await pace.talk("notes")
    await pace.release()
    assert outcomes(await pace.turn(0)) == [("type", "refused")]
    assert not pace.desktop.text
    pace.display.hide(pace.desktop.windows.pop())
    await pace.ask("Type it here.")
    assert pace.desktop.text == "My private notes"


@pytest.mark.parametrize(
    "said",
    ["Type hunter2", "Tap hunter2", "Tight hunter2", "Hunter2", "Click Nothing, then type hunter2"],
)
async def test_words_for_a_password_field_are_never_shown_said_or_prompted(pace, said):
    show(pace, control("Password", Role.PASSWORD), "Log in")
    pace.model.reply = "You said hunter2."
    await pace.ask(said)
    await pace.ask("And why?")
    events = [vars(event) for event in pace.seen(Heard | Replied | Asked | TurnEnded)]
    assert "hunter2" not in str([events[:-3], pace.model.prompts]).lower()
    assert pace.desktop.text == ("hunter2" if said == "Type hunter2" else "")


async def test_a_password_for_a_field_that_is_not_there_is_not_shown(pace):
    turn = await pace.type("fill in the password with hunter2")
    assert turn.transcript == HIDDEN and "hunter2" not in str(vars(turn))


@pytest.mark.parametrize("text", ["my password is hunter2", "My pin is hunter2."])
async def test_a_password_that_is_told_goes_nowhere(pace, text):
    turn = await pace.type(text)
    assert "hunter2" not in str([vars(turn), pace.model.prompts, pace.seen(Heard)])


async def test_again_means_the_request_that_is_still_being_reported(pace):
    edit(pace)
    await pace.type("volume up")
    pace.speaker.words_left = 0
    pace.conversation.take_typed("type hi")
    pace.conversation.take_typed("again")
    await until(lambda: pace.desktop.text.lower() == "hi hi")


async def test_dictation_that_was_started_by_voice_takes_no_scripts_request(pace):
    edit(pace)
    await pace.ask("Start dictation.")
    assert "4" in (await pace.type("What is 2 plus 2?")).reply
    assert not pace.desktop.text


async def test_a_missed_sentence_is_kept_but_what_may_be_a_password_is_not(pace):
    for text in ("sesame77", "hunter2 in the password field", "We will meet at noon."):
        await pace.type(f"type {text}")
    edit(pace)
    await pace.type("type it here")
    assert pace.desktop.text == "We will meet at noon."


async def test_a_session_keeps_no_dictation(pace):
    edit(pace)
    ask = Requests(pace.services, None).ask
    turn = await ask(text="type Dear Ana", session="work", silent=True)
    assert turn["transcript"] == "type Dear Ana" and pace.desktop.text == "Dear Ana"
    with transaction() as database:
        assert "Ana" not in str(database.execute("SELECT * FROM exchanges").fetchall())


async def test_a_phrase_of_the_users_acts_and_then_replies(pace):
    phrases_file().parent.mkdir()
    phrases_file().write_text('[[phrase]]\nsay = "sign off"\ndo = "type Bye"\nreply = "Signed."')
    edit(pace)
    assert (await pace.ask("Sign off.")).reply.endswith("Signed.")
    assert pace.desktop.text == "Bye"


async def test_a_timer_with_no_length_takes_it_from_the_next_words(pace):
    assert not (await pace.ask("Set a timer.")).actions
    assert (await pace.ask("Ten minutes.")).actions[0].arguments == {"seconds": 600}


async def test_a_loose_order_goes_to_the_planner_whose_claims_are_not_spoken(pace):
    show(pace, control("Newsletter", Role.CHECKBOX))
    pace.model.reply = '{"intent": "question", "spokenText": "I have ticked it."}'
    turn = await pace.ask("Get me signed up for the newsletter.")
    assert not turn.actions and "ticked" not in turn.reply


async def test_words_that_may_have_been_their_opposite_do_nothing(pace):
    show(pace, control("Offers", Role.CHECKBOX))
    assert not (await pace.ask("And check offers.")).actions


async def test_what_can_i_say_names_the_controls_of_the_app(pace):
    edit(pace, "", control("File", Role.MENU), "Publish")
    reply = (await pace.ask("What can I say?")).reply
    assert all(part in reply for part in ("In Editor", "click File", "click Publish", "type"))


async def test_every_tool_is_listed_with_a_phrase_that_runs_it(pace):
    router, now = pace.services.router, pace.services.now()
    for tool in (await Requests(pace.services, None).tools())["tools"]:
        assert tool["description"] and tool["examples"], tool["name"]
        assert router.route(tool["examples"][0], [], now).calls[0].tool == tool["name"]


async def test_an_announcement_waits_until_the_user_has_finished(pace):
    await pace.press()
    announcing = asyncio.create_task(pace.conversation.announce("Time is up."))
    await pace.pause(20)
    assert not pace.said
    await pace.release()
    await announcing
    assert pace.said == "Time is up."
