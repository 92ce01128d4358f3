import pytest

from pace.language.intent import Intent, classify, is_follow_up, refers_to_screen

EXAMPLES = {
    Intent.CHITCHAT: [
        "Hey Pace!",
        "Thank you.",
        "Good morning, how are you today?",
        "thanks a lot, bye",
        "What’s your name?",
        "could you tell me a joke",
    ],
    Intent.PURE_KNOWLEDGE: [
        "What’s the capital of France?",
        "whats the capital of france",
        "Hey Pace, could you please tell me who wrote Hamlet?",
        "I'm planning a trip. Which city is the capital of Canada?",
        "i am planning a trip so can you tell me the capital of canada",
        "Lisbon is the capital of which country?",
        "Explain how a rainbow forms.",
        "How do I empty the trash?",
        "Show me how to tie a tie.",
        "How do I stop, save and quit in Vim?",
        "Who invented email?",
        "What is research?",
        "Who is Claude Monet?",
        "What is a touch screen?",
        "Is the Sun a star?",
        "Can dogs eat grapes?",
        "What time is it right now?",
        "What's today's date?",
        "12 * 7",
        "Add 17 and 25.",
        "convert 5 miles to kilometers",
    ],
    Intent.SCREEN_DESCRIPTION: [
        "What's on my screen?",
        "What does this error mean?",
        "Summarise this.",
        "Read this page to me.",
        "Where is the Save button?",
        "what am i looking at",
        "Which app is open?",
    ],
    Intent.SCREEN_ACTION: [
        "Click, Save.",
        "Could you please open Firefox?",
        "set a timer for five minutes",
        "I'd like to book a table for two.",
        "Would you mind closing this window?",
        "It's too loud, turn the volume down.",
        "Tell Ana that I'm late.",
        "Tell me when it's five o'clock.",
        "Give me a wake-up call at six.",
        "I need an alarm for 7.",
        "Don't forget to send the report.",
        "Play What a Wonderful World.",
        "When I get home, turn on the lights.",
        "volume up",
    ],
    Intent.PHONE_LARGE_MODEL: ["Ask a large model why the sky is blue.", "ask Claude about this"],
    Intent.RESEARCH: [
        "Research heat pumps.",
        "can you look into flights to Oslo",
        "Compare Rust vs Go.",
        "Ask the big model to research heat pumps.",
    ],
    Intent.UNKNOWN: [
        "",
        "...",
        "purple monkey dishwasher",
        "Don't delete it.",
        "Please don't ask Claude.",
        "Is dark mode on?",
        "Did you send it?",
        "What's the weather like?",
        "Can I book a table for two?",
        "How about some jazz?",
        "What's the capital of Peru? Email it to Ana.",
    ],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in EXAMPLES.items() for text in texts]
)
def test_classifies_english(text, intent):
    assert classify(text, "en").intent == intent


@pytest.mark.parametrize(
    ("language", "text", "intent"),
    [
        ("de", "Guten Morgen, wie geht's?", Intent.CHITCHAT),
        ("de", "Was ist die Hauptstadt von Peru?", Intent.PURE_KNOWLEDGE),
        ("de", "Kannst du bitte das Fenster schließen?", Intent.SCREEN_ACTION),
        ("de", "Klick nicht auf Speichern.", Intent.UNKNOWN),
        ("de", "What is the capital of Peru?", Intent.PURE_KNOWLEDGE),
        ("es", "¿Cuál es la capital de Perú?", Intent.PURE_KNOWLEDGE),
        ("es", "pon musica", Intent.SCREEN_ACTION),
        ("fr", "Qu’y a-t-il sur l’écran ?", Intent.SCREEN_DESCRIPTION),
        ("fr", "Quelle heure est-il ?", Intent.PURE_KNOWLEDGE),
        ("it", "Qual è la capitale del Perù?", Intent.UNKNOWN),
        ("ja", "ペルーの首都はどこですか", Intent.UNKNOWN),
    ],
)
def test_classifies_other_languages(language, text, intent):
    assert classify(text, language).intent == intent


@pytest.mark.parametrize("text", ["click Save", "close this", "What does this say?", "scroll down"])
def test_refers_to_screen(text):
    assert refers_to_screen(text, "en")


@pytest.mark.parametrize(
    "text", ["What's the capital of France?", "set a timer", "Who invented the button?", "hello"]
)
def test_does_not_refer_to_screen(text):
    assert not refers_to_screen(text, "en")


@pytest.mark.parametrize(
    "text",
    [
        "And of Spain?",
        "okay, what about Italy",
        "How tall is he?",
        "Why?",
        "Tell me more.",
        "Who wrote it?",
        "What's its population?",
        "How many people live there?",
        "When did that happen?",
    ],
)
def test_follow_up(text):
    assert is_follow_up(text, "en")


@pytest.mark.parametrize(
    "text",
    [
        "Why is the sky blue?",
        "What time is it?",
        "How long does it take to boil an egg?",
        "What language do they speak in Brazil?",
        "How many planets are there?",
        "Who was Napoleon and when did he die?",
        "In which country is Lima?",
        "And click Save.",
    ],
)
def test_stands_alone(text):
    assert not is_follow_up(text, "en")
