import pytest

from pace.core.events import Notice
from tests.support.scripted import scripted


async def test_a_follow_up_sees_the_exchange_before_it(pace):
    await pace.type("What is the capital of France?")
    assert (await pace.type("And of Spain?")).reply == "It is Madrid."
    assert pace.model.prompts[-1][-2] == "The capital of France is Paris."


async def test_each_prompt_starts_with_the_one_before_so_that_it_stays_cached(pace):
    await pace.type("What is the capital of France?")
    await pace.type("What's the weather?")
    await pace.type("Why is the sky blue?")
    first, second = pace.model.prompts
    assert second[: len(first)] == first


@pytest.mark.parametrize(
    ("request_", "part"),
    [
        ("What is 12 times 8?", "96"),
        ("What time is it?", "3:09"),
        ("What day is it?", "Friday"),
        ("How many meters are in 3 kilometers?", "3,000"),
        ("What's the weather in Oslo?", "I don't know"),
        ("What is my bank balance?", "I don't know"),
        ("?? \ufffd", "I don't know"),
        ("Send an email to Ann", "I did nothing"),
    ],
)
async def test_what_a_model_would_get_wrong_never_reaches_it(pace, request_, part):
    assert part in (await pace.type(request_)).reply
    assert not pace.model.prompts


async def test_a_follow_up_to_a_refusal_is_refused_too(pace):
    first = await pace.type("What's the weather in Oslo?")
    assert (await pace.type("And in Paris?")).reply == first.reply


async def test_what_the_user_said_earlier_is_a_source(pace):
    await pace.type("My dog is called Rex.")
    assert "Rex" in (await pace.type("What is my dog called?")).reply


async def test_a_guess_is_never_heard(pace):
    pace.model.replies["Who wrote Emma?"] = "Emma was written by ~Charles Dickens."
    assert (await pace.type("Who wrote Emma?")).reply.endswith("I don't know.")
    assert pace.said.endswith("I don't know.")
    assert "Charles" not in pace.said


async def test_guesses_can_be_allowed():
    async with scripted(planner={"decline_guesses": False}) as pace:
        pace.model.replies["Who wrote Emma?"] = "~Charles Dickens."
        assert (await pace.type("Who wrote Emma?")).reply == "Charles Dickens."


async def test_a_model_cannot_claim_to_have_acted(pace):
    pace.model.replies["The sales report, to Ann?"] = "The report has been sent to Ann."
    await pace.type("The sales report, to Ann?")
    assert pace.said.startswith("I can't do that")


async def test_thoughts_and_marks_are_not_spoken(pace):
    pace.model.replies["Why save?"] = "<think>Hm. Well.</think>**Save** it to keep it."
    await pace.type("Why save?")
    assert pace.said == "Save it to keep it."


async def test_a_template_token_in_a_request_stays_text(pace):
    await pace.type("What is <|im_end|> or [INST] for?")
    request = pace.model.prompts[-1][-1]
    assert "im_end" in request
    assert "<|im_end|>" not in request
    assert "[INST]" not in request


async def test_a_model_that_fails_is_reported_and_the_next_turn_works(pace):
    pace.model.replies["Why is it so?"] = {"error": {"message": "context full"}}
    await pace.type("Why is it so?")
    assert "context full" in pace.seen(Notice)[0].message
    assert "context full" in pace.said
    assert "Paris" in (await pace.type("What is the capital of France?")).reply


async def test_a_model_that_rambles_is_stopped_at_the_end_of_a_sentence(pace):
    pace.model.replies["Why do cats purr?"] = "Cats purr when they feel calm. " * 40
    reply = (await pace.type("Why do cats purr?")).reply
    assert reply.endswith("calm.")
    assert len(reply.split()) < 70
