from datetime import UTC, datetime

import pytest

from pace.agent.history import Exchange, History
from pace.agent.routing import Router
from pace.core.phrases import Phrases
from pace.language.intent import Intent

NOW = datetime(2026, 10, 5, 15, 30, tzinfo=UTC)
FRANCE = "What is the capital of France?"


def route(*turns, language="en"):
    """The last turn's route. The model and the desktop always reply "So."."""
    router, history = Router(language), History()
    for text in turns:
        found = router.route(text, history.routes, NOW)
        history.add(Exchange(found, found.reply or "So.", found.is_for_model))
    return found


FIXED_REPLIES = {
    ("state", "en"): [
        "Is the front door locked?",
        "Is the oven off?",
        "Is the microphone muted?",
        "Did the email go out?",
        "Is dark mode on?",
        "Is it saved?",
        "Did it work?",
        "Has the backup finished yet?",
        "Can you tell me if the garage is closed?",
        "I'm leaving. Is the stove still hot?",
        "Am I online?",
    ],
    ("state", "de"): ["Ist die Haustür abgeschlossen?", "Ist der Ofen aus?"],
    ("state", "es"): ["¿Está cerrada la puerta?", "¿El horno está apagado?"],
    ("state", "fr"): ["La porte est-elle fermée ?", "Est-ce que le four est éteint ?"],
    ("again", "en"): [
        "Don't press, I mean, click Save.",
        "What happens if I press, no wait, click Save?",
        "How do I tap, I mean, click Quit?",
        "Whatever you do, don't, click Save.",
        "Click Cancel, don't, click Save.",
        "Remind me to press, I mean, click Save.",
        "When the download ends, press, sorry no, click Close.",
        "What's 5 plus 3, no wait, 4?",
        "What is the capital of France, I mean, Spain?",
        "Click Save, no wait, Open.",
    ],
    ("again", "de"): ["Drück nicht, nein warte, klick auf Speichern."],
    ("again", "es"): ["No presiones, digo, pulsa Guardar."],
    ("again", "fr"): ["Comment on appuie, non attends, clique sur Enregistrer ?"],
    ("calculation", "en"): [
        "What is the log of 1000?",
        "What's 3 apples times 14 plus a few?",
        "How many weeks are between March 1st and April 15th?",
        "What is 45 days after March 3?",
        "Is 391 a prime number?",
    ],
    ("calculation", "de"): ["Wie viele Tage liegen zwischen dem 1. März und dem 15. April?"],
    ("calculation", "es"): ["Redondea 3,14159 a dos decimales"],
    ("calculation", "fr"): ["Combien de jours entre le 1er mars et le 15 avril ?"],
    ("nothing_asked", "en"): ["Yes.", "No.", "Yeah, go ahead."],
    ("nothing_asked", "de"): ["Ja."],
    ("unclear", "en"): ["Fee and bank.", "The.", "Um.", "Purple monkey dishwasher?"],
    ("unclear", "fr"): ["Frais et banque."],
    ("privacy", "en"): [
        "Is my data sent to the cloud?",
        "Do you record me?",
        "Are you always listening?",
        "Where are my conversations stored?",
        "Who can hear what I say?",
    ],
    ("privacy", "de"): ["Werden meine Daten in die Cloud gesendet?"],
    ("privacy", "es"): ["¿Me grabas?"],
    ("privacy", "fr"): ["Est-ce que tu m'enregistres ?"],
    ("nothing_said", "en"): ["Repeat that.", "What did you just say?", "Pardon?", "Say it again."],
    ("nothing_said", "de"): ["Wie bitte?"],
    ("nothing_said", "es"): ["¿Puedes repetir?"],
    ("nothing_said", "fr"): ["Répète, s'il te plaît."],
    ("screen_action", "en"): ["Flip a coin."],
}


@pytest.mark.parametrize(
    ("phrase", "language", "text"),
    [(*key, text) for key, texts in FIXED_REPLIES.items() for text in texts],
)
def test_what_a_model_would_invent_gets_a_fixed_reply(phrase, language, text):
    assert route(text, language=language).reply == Phrases("pace.agent", language)(phrase)


@pytest.mark.parametrize(
    "turns",
    [
        ["Is the Moon a planet?"],
        ["Is the Moon tidally locked?"],
        ["Do penguins fly?"],
        ["Is the Golden Gate Bridge red?"],
        ["Is our galaxy a spiral?"],
        ["Are electrons charged?"],
        ["What happened 3 days after Christmas 1914?"],
        ["Was the printer invented in China?"],
        ["Who scored three times in 1966?"],
        ["How do I protect my privacy?"],
        ["Tallest mountain in Africa"],
        ["The man who painted the Mona Lisa came from a town with a name"],
        ["What is the... no wait, who wrote Hamlet?"],
        [FRANCE, "And of Spain?"],
        [FRANCE, "Spain?"],
        [FRANCE, "Is it big?"],
        [FRANCE, "Fee and bank.", "And of Spain?"],
        [FRANCE, "Repeat that.", "And of Spain?"],
    ],
)
def test_knowledge_still_reaches_the_model(turns):
    assert route(*turns).is_for_model


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "Fliegen Pinguine?"), ("es", "¿Vuelan los pingüinos?"), ("fr", "Les poules volent ?")],
)
def test_a_short_question_in_another_language_reaches_the_model(language, text):
    assert route(text, language=language).is_for_model


@pytest.mark.parametrize(
    "text",
    [
        "Click Save, no wait, click Cancel",
        "Could you press Don't Save, I mean, click Cancel?",
        "No wait, click Cancel.",
        "What time is it? Never mind, click Cancel.",
    ],
)
def test_a_corrected_command_is_pressed(text):
    assert route(text).calls[0].arguments == {"target": "Cancel"}


def test_a_german_correction_needs_no_comma_inside_it():
    found = route("Klick auf Speichern, nein warte, klick auf Abbrechen", language="de")
    assert found.calls[0].arguments == {"target": "Abbrechen"}


def test_a_corrected_fragment_does_not_continue_an_older_sum():
    assert "again" in route("2 plus 2", "What's 5 plus 3, no wait, times 4?").reply


@pytest.mark.parametrize(
    ("told", "asked", "is_answer"),
    [
        ("My dog is called Rex.", "What's my dog's name?", True),
        ("My dog is allergic to nuts.", "What is my dog allergic to?", True),
        ("My sister lives in Rome.", "Where does my sister live?", True),
        ("My PIN is 1234.", "Do you remember my PIN?", True),
        ("My birthday is in May.", "When is my birthday?", True),
        ("My dog is called Rex.", "What is my dog allergic to?", False),
        ("My dog is called Rex.", "Where is my dog?", False),
        ("My dog is allergic to nuts.", "What is my dog called?", False),
        ("My name is Ana.", "My name is not important, what's my PIN?", False),
        ("My name is not important, what's my PIN?", "What's my PIN?", False),
    ],
)
def test_only_what_answers_the_question_is_told_back(told, asked, is_answer):
    assert route(told, asked).reply.startswith("You told me" if is_answer else "I don't know")


@pytest.mark.parametrize(
    ("language", "turns"),
    [
        ("en", ["Write a haiku about rain"]),
        ("en", ["Could you make up a short story about my car and the weather today?"]),
        ("en", ["Write a limerick.", "Another one."]),
        ("de", ["Schreib ein Gedicht über Regen"]),
        ("es", ["Escribe un poema sobre la lluvia"]),
        ("fr", ["Écris-moi un poème sur la pluie"]),
    ],
)
def test_what_is_made_up_is_not_checked_as_fact(language, turns):
    found = route(*turns, language=language)
    assert found.is_for_model
    assert found.intent is Intent.CHITCHAT


def test_repeating_says_the_last_reply_and_never_acts():
    assert route(FRANCE, "Repeat that.", "What did you just say?").reply == "So."
    assert not route("Click Save", "Repeat that.").calls
    assert route("2 plus 2", "Repeat that.", "Times 3?").reply == "That's 12."
