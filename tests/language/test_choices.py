import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.phrases import LANGUAGES
from pace.language.choices import chosen

NAMES = ["Remove for Stand-up", "Remove for Budget review", "Remove for Design review", "Lunch"]


@pytest.mark.parametrize(
    ("language", "text", "number"),
    [
        *(("en", text, 1) for text in ("1", "One.", "Won.", "number one", "the first one")),
        *(
            ("en", text, 2)
            for text in ("Two.", "number 2", "To.", "too", "The second one, please.")
        ),
        *(
            ("en", text, 2)
            for text in ("budget", "click the budget one", "the one for Budget review")
        ),
        *(("en", text, 4) for text in ("For.", "the last one", "go for the 4th", "lunch, thanks")),
        ("en", "stand up", 1),
        ("en", "two, no wait, three", 3),
        *(("en", text, 0) for text in ("no", "never mind", "none of them", "Neither.")),
        *(("en", text, None) for text in ("review", "remove", "five", "one or two", "that one")),
        *(("en", text, None) for text in ("set a timer for two", "open lunch", "not lunch", "yes")),
        ("en", "two two", None),
        *(("de", text, 2) for text in ("zwei", "Die zweite, bitte.", "Nummer 2", "das bei Budget")),
        *(("es", text, 3) for text in ("tres", "La tercera, por favor.", "el de design")),
        *(("fr", text, 4) for text in ("quatre", "Le dernier, s'il te plaît.", "clique sur lunch")),
        *((language, text, 0) for language, text in (("de", "keins"), ("fr", "aucun"))),
    ],
)
def test_a_reply_names_an_option_or_none_or_is_no_answer(language, text, number):
    assert chosen(text, NAMES, language) == number


@pytest.mark.parametrize(
    ("text", "names", "number"),
    [
        ("save", ["Save as", "Save"], 2),
        ("cancel", ["Cancel order", "Cancel"], 2),
        ("the top one", ["OK at the top", "OK at the bottom"], 1),
        ("the link", ["Help, the button", "Help, the link"], 2),
        ("notes dot txt", ["notes.md", "notes.txt"], 2),
        ("2", ["2", "1"], None),
        ("the last one", ["Last name", "First name"], None),
        ("save", ["Save", "Save"], None),
    ],
)
def test_words_that_fit_two_options_are_never_guessed(text, names, number):
    assert chosen(text, names, "en") == number


@given(st.text(), st.lists(st.text(), max_size=12), st.sampled_from([*LANGUAGES, "nl"]))
def test_any_reply_gives_an_option_or_nothing(text, names, language):
    assert chosen(text, names, language) in (None, *range(len(names) + 1))
