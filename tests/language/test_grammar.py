import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.actions import ToolCall
from pace.language.grammar import Grammar


def match(text, language="en"):
    found = Grammar(language).match(text)
    return found and found.calls[0]


def press(target):
    return ToolCall("press", {"target": target})


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("click Save", "Save"),
        ("Click, Save.", "Save"),
        ("Click. Save.", "Save"),
        ("press the OK button", "OK button"),
        ("tap on Cancel", "Cancel"),
        ("could you please click on Save As", "Save As"),
        ("Click on “Save As…”, please.", "Save As"),
        ("click 'Save'", "Save"),
        ("Click Don’t Save.", "Don't Save"),
        ("click Save and Close", "Save and Close"),
        ("click Not now", "Not now"),
        ("Click No, thanks.", "No thanks"),
        ("click Online", "Online"),
        ("click Themes", "Themes"),
        ("click the button called Export", "Export"),
        ("click the Press releases link", "Press releases link"),
        ("hit Send", "Send"),
        ("press 7", "7"),
        ("click C++", "C++"),
    ],
)
def test_presses(text, target):
    assert match(text) == press(target)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "click",
        "click on the",
        "click it",
        "how do I click Save",
        "Should I click Save?",
        "don't click Save",
        "Could you not click Save?",
        "press conference schedule today?",
        "click bait meaning",
        "clickbait",
        "hit me with a joke",
        "hit songs of the eighties",
        "tap water is safe?",
        "click Save and then admire the window",
        "click Save if it is ready",
        "Click Save, not Cancel.",
        "click Save or Cancel?",
    ],
)
def test_is_no_command(text):
    assert match(text) is None


@pytest.mark.parametrize(
    ("language", "text", "target"),
    [
        ("de", "Klicke bitte auf Speichern.", "Speichern"),
        ("de", "Kannst du auf Löschen klicken?", "Löschen"),
        ("de", "click Save", "Save"),
        ("de", "Klick nicht auf Speichern.", None),
        ("de", "Nicht auf Speichern klicken!", None),
        ("de", "Wie kann ich auf Speichern klicken?", None),
        ("es", "Haz clic en Guardar, por favor.", "Guardar"),
        ("es", "No pulsar Guardar.", None),
        ("fr", "Clique sur Enregistrer, s’il te plaît.", "Enregistrer"),
        ("fr", "Clique pas sur Enregistrer.", None),
        ("it", "Clicca su Salva.", None),
    ],
)
def test_other_languages(language, text, target):
    assert match(text, language) == (target and press(target))


@given(
    lead_in=st.sampled_from(["", "Hey Pace, ", "could you please ", "OK. I’d like you to "]),
    verb=st.sampled_from(["click", "Click,", "press the", "tap on", "CLICK ON THE"]),
    label=st.sampled_from(["Save", "Sign in", "Zoë", "Page 2", "Buy now", "example.com"]),
    ending=st.sampled_from(["", ".", "?", ", please.", " for me, thanks!"]),
)
def test_politeness_and_punctuation_never_reach_the_label(lead_in, verb, label, ending):
    assert match(f"{lead_in}{verb} {label}{ending}") == press(label)
