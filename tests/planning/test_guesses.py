import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.models.chat import Token
from pace.planning.claims import claims_to_act
from pace.planning.guesses import GuessWatch


def guessed(*tokens, asked="Who wrote Emma?", wants_fact=True):
    watch = GuessWatch(asked, "en", wants_fact)
    for token in tokens:
        watch.add(Token(*token) if isinstance(token, tuple) else Token(token))
    watch.finish()
    return watch.saw_guess


def test_a_new_word_is_as_likely_as_all_of_its_tokens_together():
    assert not guessed("By", (" Aus", 0.9), ("ten", 0.9))
    assert guessed("By", (" Aus", 0.6), ("ten", 0.6))


def test_doubt_about_wording_is_no_guess():
    assert not guessed(("Emma", 0.01), (" was", 0.01), " by", " Austen", (".", 0.01))


def test_in_an_explanation_only_names_and_numbers_are_facts():
    assert not guessed(("Mostly", 0.01), (" light", 0.01), wants_fact=False)
    assert guessed("In", (" 1815", 0.01), wants_fact=False)
    assert guessed("In", (" Bath", 0.01), wants_fact=False)


@given(st.lists(st.tuples(st.text("aB1 .", min_size=1), st.floats(0, 1))), st.booleans())
def test_more_certainty_never_makes_a_guess(tokens, wants_fact):
    surer = [(text, probability**0.5) for text, probability in tokens]
    assert guessed(*surer, wants_fact=wants_fact) <= guessed(*tokens, wants_fact=wants_fact)


@pytest.mark.parametrize(
    ("sentence", "is_claim"),
    [
        ("Sure, done.", True),
        ("I’ve sent it.", True),
        ("So I sent it.", True),
        ("Your alarm is set.", True),
        ("Turning the lights off.", True),
        ("I have no way to tell.", False),
        ("Owls hunt at night.", False),
    ],
)
def test_claims_to_have_acted(sentence, is_claim):
    assert claims_to_act(sentence, "en") == is_claim
