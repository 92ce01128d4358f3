import pytest

from pace.language.intent import Intent, classify
from pace.language.screen_questions import understand

QUESTIONS = {
    "overview": "What's on my screen? | what is on my computer screen | what's up on my screen"
    " | is there anything on my screen | What am I looking at? | what's going on here"
    " | what does my screen look like"
    " | de: Was ist auf meinem Bildschirm? | es: ¿Qué hay en mi pantalla?"
    " | fr: Qu'y a-t-il sur l'écran ?",
    "error": "Read that error. | tell me what the error says | read error | what's the error code"
    " | read the error about the image on this page | what line is the error on | is there an error"
    " | de: Lies mir die Fehlermeldung vor | es: Lee el error | fr: Lis l'erreur",
    "phone": "What's the phone number here? | read the phone number on the screen"
    " | find the phone number on this page | can you see a phone number | what's their number"
    " | give me the phone number | what number do i call"
    " | de: Wie lautet die Telefonnummer hier?"
    " | es: ¿Cuál es el número de teléfono aquí? | fr: Quel est le numéro de téléphone ici ?",
    "date": "what's the date here | What's the due date on this invoice?",
    "text": "Read this page. | what does this email say | what just popped up"
    " | what does the terminal say",
    "picture": "Describe this picture. | what's in the photo | what does this chart show"
    " | what colour is the car on my screen",
    "picture_text": "read the text in this image",
    "explanation": "What does this error mean? | Summarise this page | why did that fail",
    "place": "where is the upload photo button | is there a cancel button",
    "state": "is remember me checked | which country is selected",
    "detail": "when is the video call on this page | what's in the name field",
    "byline": "who wrote this | who is this email from | when was this article published",
    "email": "what's the email for billing here | is there an email address on the screen",
    "password": "what's in the password field",
    "headline": "what's the headline | read the title",
    "clipboard": "what's on my clipboard",
}


@pytest.mark.parametrize(
    ("topic", "question"),
    [(topic, each) for topic, questions in QUESTIONS.items() for each in questions.split(" | ")],
)
def test_topics(topic, question):
    language, _, text = question.rpartition(": ")
    assert classify(text, language or "en").intent is Intent.SCREEN_DESCRIPTION
    assert understand(text, language or "en").topic == topic


@pytest.mark.parametrize(
    "text",
    [
        "What is the date?",
        "where is the start menu in windows 11",
        "what is the current file system on macs",
        "What's the phone number of the White House?",
        "What is a rounding error?",
        "Read my email.",
        "Turn on the screen saver.",
    ],
)
def test_other_requests(text):
    assert classify(text, "en").intent is not Intent.SCREEN_DESCRIPTION
