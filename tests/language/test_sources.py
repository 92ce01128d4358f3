import pytest

from pace.language.sources import Missing, missing_source

EXAMPLES = {
    Missing.LIVE: [
        "What’s the weather like?",
        "weather in paris",
        "Will it rain tomorrow?",
        "What is the outdoor humidity?",
        "Hey Pace, could you check the price of Bitcoin?",
        "How much is 100 dollars in euros?",
        "How much does an iPhone cost?",
        "Any news?",
        "Who won the game last night?",
        "How's the traffic on the way to town?",
        "What time does the library close?",
        "Where is the nearest pharmacy?",
        "Who is the prime minister of Japan?",
        "What is the latest version of Python?",
        "I'm going out. Do I need an umbrella?",
    ],
    Missing.PERSONAL: [
        "What's my bank balance?",
        "what is on my calendar today",
        "Do I have any new emails?",
        "Read my email.",
        "What's my name?",
        "Where is my order?",
        "When is my sister's wedding?",
        "What did I eat yesterday?",
        "How much money do I have?",
    ],
    None: [
        "What causes weather?",
        "In which layer of the atmosphere does weather occur?",
        "How do I boil my eggs?",
        "Why does my cat purr?",
        "How can I improve my credit score?",
        "What is inflation?",
        "What is an exchange rate?",
        "Who won the 1998 World Cup?",
        "Who was the first president of France?",
        "Who was Vincent Price?",
        "Who sang Yesterday?",
        "What is Constantinople called today?",
        "What is the nearest star?",
        "What is the unit of electric current?",
        "How many ounces are in a pound?",
        "If I have 3 apples and eat one, how many do I have?",
        "What's the date today?",
        "What time is it right now in Tokyo?",
        "How are you today?",
        "My son has a test tomorrow. What is the capital of Peru?",
        "What's the price on this page?",
        "Set an alarm for tomorrow.",
        "Add milk to my shopping list.",
        "My name is Ana.",
    ],
}


@pytest.mark.parametrize(
    ("text", "missing"), [(text, missing) for missing, texts in EXAMPLES.items() for text in texts]
)
def test_english(text, missing):
    assert missing_source(text, "en") == missing


@pytest.mark.parametrize(
    ("language", "text", "missing"),
    [
        ("de", "Wie ist das Wetter?", Missing.LIVE),
        ("de", "Wie hoch ist mein Kontostand?", Missing.PERSONAL),
        ("de", "Welcher Tag ist heute?", None),
        ("es", "¿Qué tiempo hace?", Missing.LIVE),
        ("es", "¿Cuál es mi saldo?", Missing.PERSONAL),
        ("fr", "Quel temps fait-il ?", Missing.LIVE),
        ("fr", "Où est ma commande ?", Missing.PERSONAL),
    ],
)
def test_other_languages(language, text, missing):
    assert missing_source(text, language) == missing
