import asyncio

import pytest

from pace.core.events import Asked, Heard, Notice, State, StateChanged, TurnEnded
from tests.support.scripted import scripted, until

FRANCE, SKY = "What is the capital of France?", "Why is the sky blue?"


async def test_a_spoken_question_is_answered_aloud(pace):
    turn = await pace.ask(FRANCE)
    assert (turn.transcript, turn.spoken) == (FRANCE, True)
    assert pace.said == turn.reply == "The capital of France is Paris."
    states = [event.state for event in pace.seen(StateChanged)]
    assert states == [State.LISTENING, State.THINKING, State.SPEAKING, State.IDLE]
    assert {"speech_to_text", "first_token", "first_audio"} < set(turn.timings_ms)
    assert not pace.microphone.is_open


async def test_the_model_reads_the_request_while_it_is_being_spoken(pace):
    await pace.press()
    await pace.talk("which of all the rivers in the world is the very longest")
    assert await until(lambda: any(text.startswith("Which of all") for text in pace.model.read))


async def test_the_answer_is_made_in_the_pause_and_kept_until_the_release(pace):
    await pace.press()
    await pace.talk(FRANCE)
    await pace.pause()
    await until(lambda: pace.model.prompts)
    await pace.pause(30)
    assert not pace.said
    assert not pace.seen(Heard)
    await pace.release()
    await pace.turn(0)
    assert pace.said == "The capital of France is Paris."
    assert len(pace.model.prompts) == 1


async def test_a_draft_leaves_no_trace_when_the_user_goes_on(pace):
    pace.model.replies["What is the capital"] = "Capital is money."
    await pace.press()
    await pace.talk("What is the capital")
    await pace.pause()
    await until(lambda: pace.model.prompts)
    await pace.talk("of France?")
    await pace.release()
    await pace.turn(0)
    await pace.type("And of Spain?")
    assert "money" not in f"{pace.said} {pace.model.prompts[-1]}"


async def test_a_command_that_is_taken_back_before_the_release_does_nothing(pace):
    await pace.press()
    await pace.talk("Click Save.")
    await pace.pause(30)
    await pace.talk("No, wait.")
    await pace.release()
    assert (await pace.turn(0)).reply == "Okay."
    assert not pace.desktop.pressed


async def test_a_word_that_arrives_after_the_release_counts(pace):
    await pace.press()
    await pace.talk("What is 5 plus")
    await pace.release(late_words="15")
    assert "20" in (await pace.turn(0)).reply


async def test_no_speech_is_no_turn(pace):
    await pace.press()
    await pace.pause(90)
    await pace.release()
    await pace.idle()
    assert not pace.seen(Heard | TurnEnded)


async def test_another_key_in_the_chord_drops_the_recording(pace):
    await pace.press()
    await pace.talk("Click Save")
    await pace.pause()
    pace.listener.abort()
    await pace.idle()
    await pace.microphone.closed()
    assert not pace.desktop.pressed
    assert not pace.seen(Heard)


async def test_a_forgotten_toggle_times_out_without_acting():
    async with scripted(listen={"timeout": 1}) as pace:
        await pace.press()
        await pace.talk("Click Save")
        await pace.pause()
        await pace.idle()
        assert "did nothing" in pace.seen(Notice)[0].message
        assert not pace.desktop.pressed


async def test_a_press_stops_the_speech_and_history_keeps_only_what_was_heard(pace):
    pace.speaker.words_left = 3
    await pace.speak(SKY)
    await until(lambda: pace.speaker.words_left == 0)
    await pace.press()
    assert (await pace.turn(0)).reply == "Air scatters blue"
    pace.speaker.words_left = 99
    await pace.talk(FRANCE)
    await pace.release()
    await pace.turn(1)
    assert pace.said == "Air scatters blue The capital of France is Paris."
    assert pace.model.prompts[-1][-3:] == [SKY, "Air scatters blue", FRANCE]


async def test_doubtful_speech_in_noise_is_heard_again_but_only_once_it_is_whole(pace):
    pace.whisper.confidence = 0.2
    await pace.ask(SKY)
    pace.room_level = 0.02
    await pace.press()
    await pace.talk("What is the")
    await pace.pause(30)
    await pace.talk("capital of France?")
    await pace.pause(30)
    assert not pace.whisper.heard_slowly
    await pace.release()
    assert "Paris" in (await pace.turn(1)).reply
    assert pace.whisper.heard_slowly == [FRANCE]


async def test_speech_in_another_language_is_named_and_not_obeyed(pace):
    pace.whisper.confidence, pace.whisper.language = 0.6, "de"
    assert "German" in (await pace.ask("Click Save")).reply
    assert not pace.desktop.pressed


async def test_a_spoken_command_presses_once(pace):
    await pace.ask("Click Save.")
    assert pace.desktop.pressed == ["Save"]
    assert not pace.model.prompts


async def asked_to_delete(pace):
    await pace.speak("Click Delete.")
    await until(lambda: pace.seen(Asked))
    assert not pace.desktop.pressed


async def test_a_question_outlives_the_press_that_answers_it(pace):
    await asked_to_delete(pace)
    turn = await pace.ask("Yes.")
    assert pace.desktop.pressed == ["Delete"]
    assert pace.said.endswith(turn.reply)
    assert [event.state for event in pace.seen(StateChanged)[-2:]] == [State.SPEAKING, State.IDLE]


async def test_anything_but_yes_means_no_and_is_a_request_of_its_own(pace):
    await asked_to_delete(pace)
    await pace.speak(FRANCE)
    await pace.turn(1)
    await pace.ask("Yes.")
    assert "Paris" in pace.said
    assert not pace.desktop.pressed


async def test_a_question_nobody_answers_lapses(pace, monkeypatch):
    monkeypatch.setattr("pace.turn.conversation.ANSWER_SECONDS", 0.01)
    turn = await pace.ask("Click Delete.")
    assert turn.actions[0].outcome == "refused"
    assert not pace.desktop.pressed


@pytest.mark.parametrize(
    ("command", "then"), [("Click Save.", "No, wait."), ("Click Delete.", "Yes.")]
)
async def test_a_press_while_a_slow_app_is_being_read_calls_the_action_off(pace, command, then):
    answered, front_window = asyncio.Event(), pace.desktop.front_window

    async def slowly():
        await answered.wait()
        return await front_window()

    pace.desktop.front_window = slowly
    await pace.speak(command)
    await until(lambda: StateChanged(State.ACTING) in pace.events)
    await pace.press()
    answered.set()
    await pace.talk(then)
    await pace.release()
    await pace.turn(1)
    assert not pace.desktop.pressed
    assert not pace.seen(Asked)


async def test_a_request_that_the_microphone_cut_short_is_not_acted_on(pace):
    await pace.press()
    await pace.talk("Click Save")
    await pace.pause()
    pace.listener.stop()
    await pace.idle()
    assert "say it again" in pace.seen(Notice)[0].message
    assert not pace.desktop.pressed


async def test_the_reply_to_a_typed_line_waits_until_the_user_has_stopped_talking(pace):
    await pace.press()
    pace.conversation.take_typed(FRANCE)
    await until(lambda: pace.model.prompts)
    await pace.pause(50)
    assert not pace.said
    await pace.release()
    await pace.turn(0)
    assert "Paris" in pace.said


async def test_a_slow_microphone_chimes_once_it_gives_sound(pace, monkeypatch):
    monkeypatch.setattr("pace.turn.listening._SLOW_START", 0)
    chimes = []
    monkeypatch.setattr(pace.services.speaker, "chime", lambda: chimes.append(True))
    pace.listener.start()
    await until(lambda: pace.microphone.is_open)
    assert not chimes
    assert not pace.seen(StateChanged)
    await pace.pause()
    assert await until(lambda: chimes)


async def test_a_model_cannot_claim_to_have_done_a_follow_up(pace):
    pace.model.replies["And also one for Ann"] = "Sure, I have done that."
    await pace.ask(FRANCE)
    assert (await pace.ask("And also one for Ann")).reply.startswith("I can't")
