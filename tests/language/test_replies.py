import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.language.replies import after_retraction, yes_or_no

ANSWERS = {
    True: ["Yes.", "yeah, go ahead", "OK", "Um, yes please.", "Sure, do it. Thanks!"],
    False: ["No.", "no thanks", "Don’t do it!", "yes, no wait", "Of course not.", "Cancel."],
    None: ["", "Yes?", "please", "Thank you.", "not sure", "yes but the other one", "yesterday"],
}


@pytest.mark.parametrize(
    ("text", "answer"), [(text, answer) for answer, texts in ANSWERS.items() for text in texts]
)
def test_yes_or_no(text, answer):
    assert yes_or_no(text, "en") is answer


@pytest.mark.parametrize(
    ("language", "yes", "no"),
    [("de", "Ja, bitte.", "Ja, nein, warte."), ("es", "Sí.", "Claro que no"), ("fr", "Oui", "Non")],
)
def test_yes_or_no_in_other_languages(language, yes, no):
    assert yes_or_no(yes, language) is True
    assert yes_or_no(no, language) is False


@given(st.permutations(["yes", "okay", "please", "do it"]), st.integers(0, 4), st.data())
def test_any_reservation_spoils_a_yes(words, position, data):
    reservation = data.draw(st.sampled_from(["no", "wait", "not", "but not that one", "maybe"]))
    words.insert(position, reservation)
    assert yes_or_no(" ".join(words), "en") is not True


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Close it. No, wait.", ""),
        ("never mind", ""),
        ("Stop!", ""),
        ("Pace, stop, please.", ""),
        ("Click Save. Stop.", ""),
        ("Click Delete. No.", ""),
        ("close it no wait don't", ""),
        ("Click Play, actually, never mind, thanks.", ""),
        ("Click Save. No, click Cancel.", "click Cancel."),
        ("click Save, no wait, click Open, scratch that, click Close", "click Close"),
        ("What is the... no wait, who wrote Hamlet?", "who wrote Hamlet?"),
    ],
)
def test_takes_words_back(text, rest):
    assert after_retraction(text, "en") == rest


@pytest.mark.parametrize(
    "text",
    [
        "click Cancel",
        "Click, Cancel.",
        "Could you click, Stop.",
        "click No",
        "Click No, thanks.",
        "click Stop",
        "click Never mind",
        "No.",
        "stop the music",
        "cancel that meeting",
        "Where is the bus stop?",
        "what does never mind mean",
        "What does, never mind, mean?",
        "why is there no wait at the bank",
        "Who recorded Nevermind?",
        "Paris is in France, no?",
    ],
)
def test_leaves_other_uses_alone(text):
    assert after_retraction(text, "en") == text


@given(
    first=st.sampled_from(["click Save", "Close it", "click No", "what time is it", "click Play"]),
    retraction=st.sampled_from(["no wait", "No, wait", "No. Wait", "wait, no", "never mind"]),
    rest=st.sampled_from(["", "click Cancel"]),
    marks=st.tuples(*[st.sampled_from([" ", ", ", ". ", "... ", " - ", "—"])] * 2),
)
def test_punctuation_does_not_matter(first, retraction, rest, marks):
    assert after_retraction(f"{first}{marks[0]}{retraction}{marks[1]}{rest}", "en") == rest


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "Schließ es. Nein, warte."), ("es", "Ciérralo, no, espera"), ("fr", "Laisse tomber.")],
)
def test_retraction_in_other_languages(language, text):
    assert after_retraction(text, language) == ""


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("en", text)
            for text in ("Oh, okay.", "Hmm, okay", "Okay, so", "Well, fine", "Uh, sure")
        ),
        ("de", "Äh, okay"),
        ("es", "Pues vale"),
        ("fr", "Euh, d'accord"),
    ],
)
def test_a_hesitant_okay_is_no_approval(language, text):
    assert yes_or_no(text, language) is None


@pytest.mark.parametrize(
    ("label", "text", "is_yes"),
    [
        ("Send booking", "Yes, send it.", True),
        ("Delete on budget.txt", "Yeah, get rid of it, please.", True),
        ("Replace", "Go ahead and replace it.", True),
        ("Don't Save", "Yes, don't save.", True),
        ("Don't Save", "Yes, save it.", False),
        ("Send booking", "Yes, don't send it.", False),
        ("Send booking", "Yes, don't.", False),
        ("Send booking", "Yes, delete it.", False),
        ("Send booking", "Yes, undo it.", False),
        ("Send booking", "Yes, the other one.", False),
        ("Send booking", "Yes, but send it later.", False),
        ("Send booking", "Yes, send it?", False),
        ("Delete on budget.txt", "Yes, delete everything.", False),
    ],
)
def test_a_yes_may_repeat_the_deed_and_no_more(label, text, is_yes):
    question = f"This may do something lasting, and I can't undo it. Shall I press {label}?"
    assert bool(yes_or_no(text, "en", question)) is is_yes
