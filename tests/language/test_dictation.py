import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.phrases import LANGUAGES
from pace.desktop.keystrokes import check_typable
from pace.language.dictation import (
    Context,
    Layout,
    Vocabulary,
    as_sum,
    fitted,
    nearest,
    read,
    removal,
    replacement,
    spelt,
)

TERMS = ("Kubernetes", "GitHub", "Slack", "Zoë", "Morton", "iPhone", "PostgreSQL", "C++")
VOCABULARY = Vocabulary([*(("", term) for term in TERMS), ("my address", "12 Elm Row")])


def dictated(heard, field="|", layout=Layout.PROSE, language="en", words=None, **how):
    """The field afterwards. Its "|" is the caret."""
    before, after = field.split("|")
    passage = read(heard, language, words or Vocabulary(), **{"spoken": True} | how)
    return before + fitted(passage, Context(before, after, layout)) + after


@pytest.mark.parametrize(
    ("heard", "text"),
    [
        ("Hello, comma, world. Period.", "Hello, world."),
        ("Hello, Commer. World, Period.", "Hello, world."),
        ("Is it ready? Question mark.", "Is it ready?"),
        ("yes comma Anna full stop see you exclamation mark", "Yes, Anna. See you!"),
        ("He said, open quote, good morning, close quote, full stop.", 'He said "good morning".'),
        ("She wrote quote no unquote today.", 'She wrote "no" today.'),
        ("The total open bracket with tax close bracket is 5.", "The total (with tax) is 5."),
        ("Dear Anna comma new line thanks period new paragraph Bo", "Dear Anna,\nThanks.\n\nBo"),
        (
            "That is all for today. New-paragraph. Best wishes.",
            "That is all for today.\n\nBest wishes",
        ),
        ("Milk, new line, eggs. New line.", "Milk\nEggs\n"),
        ("Note colon -5 degrees semi-colon cold", "Note: -5 degrees; cold"),
        ("john at sign example dot com", "john@example.com"),
        ("It is well hyphen known", "It is well-known"),
        ("Use literal comma here", "Use comma here"),
        ("Meet at cap river cap street", "Meet at River Street"),
        ("It is all caps urgent, please read", "It is URGENT, please read"),
        ("Our web no space site", "Our website"),
    ],
)
def test_spoken_marks(heard, text):
    assert dictated(heard) == text


@pytest.mark.parametrize(
    "sentence",
    [
        "It took a long period of time.",
        "The trial period ends on Friday.",
        "During this period we sold nothing.",
        "You left out a comma and the question mark.",
        "We launched a new line of shoes.",
        "I have to dash to the station.",
        "Dot is the one who would literally dash off.",
        "He lost his cap on the train.",
        "There is no space left on the disk.",
        "Send me a quote for the literal translation.",
        "Write to period@example.com or see dot.com today.",
        "Can you shorten this for me?",
        "The train leaves at 9 a.m.",
    ],
)
def test_plain_words_stay(sentence):
    assert dictated(sentence) == sentence


@pytest.mark.parametrize(
    ("language", "heard", "text"),
    [
        ("de", "Hallo, Komma, wie geht es Fragezeichen.", "Hallo, wie geht es?"),
        ("de", "Das ist ein wichtiger Punkt für uns Punkt", "Das ist ein wichtiger Punkt für uns."),
        ("es", "Hola coma abre interrogación qué tal cierra interrogación", "Hola, ¿qué tal?"),
        ("es", "Es mi punto de vista punto y aparte adiós", "Es mi punto de vista.\n\nAdiós"),
        ("fr", "Bonjour virgule ça va point d'interrogation", "Bonjour, ça va ?"),
        ("fr", "C'est mon point de vue, point à la ligne. Merci", "C'est mon point de vue.\nMerci"),
    ],
)
def test_other_languages(language, heard, text):
    assert dictated(heard, language=language) == text


@pytest.mark.parametrize(
    ("field", "heard", "text"),
    [
        ("Done.|", "next item", "Done. Next item"),
        ("Done.|", "Next item.", "Done. Next item"),
        ("Done. |", "We can all go home.", "Done. We can all go home."),
        ("It is done.|", "Period.", "It is done."),
        ("I think|", "We should go home now.", "I think we should go home now."),
        ("I think|", "I'm right.", "I think I'm right"),
        ("Ask|", "Sarah.", "Ask Sarah"),
        ("Due on|", "Monday.", "Due on Monday"),
        ("Ask|", "NASA.", "Ask NASA"),
        ("It is|", "A plan.", "It is a plan"),
        ("Wait|", "Comma, then go.", "Wait, then go"),
        ("The |dog", "Very big and very brown.", "The very big and very brown dog"),
        ("Say (|)", "Hello.", "Say (hello)"),
        ("Fruit, e.g.|", "apples", "Fruit, e.g. apples"),
        ("One\n|\nThree", "two", "One\nTwo\nThree"),
        ("Done.|", "iPhone next", "Done. iPhone next"),
    ],
)
def test_the_field_decides_spaces_and_capitals(field, heard, text):
    assert dictated(heard, field) == text


def test_a_german_noun_keeps_its_capital():
    assert dictated("Haus.", "Das|", language="de") == "Das Haus"
    assert dictated("Und mehr.", "Das|", language="de") == "Das und mehr"


@pytest.mark.parametrize(
    ("layout", "field", "heard", "text"),
    [
        (Layout.LINE, "|", "cheap flights to Rome in May.", "cheap flights to Rome in May"),
        (Layout.LINE, "|", "Ann Lee.", "Ann Lee"),
        (Layout.LINE, "|", "Ann@example.com.", "ann@example.com"),
        (Layout.COMMAND, "$ |", "Git status.", "$ git status"),
        (Layout.COMMAND, "$ |", "ls dash l dash dash color", "$ ls -l --color"),
        (Layout.LINE, "|", "555 dash 0143", "555-0143"),
        (Layout.SECRET, "|", "Correct horse battery staple.", "correct horse battery staple"),
    ],
)
def test_other_fields_are_not_prose(layout, field, heard, text):
    assert dictated(heard, field, layout) == text


def test_typed_text_keeps_its_marks():
    for text in ("Zoë, lazy quiz: 5 €.", "hello world", "ok...", "a  b"):
        assert dictated(text, spoken=False) == text
    assert dictated("next item", "Done.|", spoken=False) == "Done. Next item"
    assert dictated("Next one.", "the|", spoken=False) == "the Next one."
    assert dictated("hi comma Bo period", spoken=False) == "Hi, Bo."


def test_literally_takes_every_word_as_it_is():
    assert dictated("new line comma.", "a|", literally=True) == "a new line comma"


@pytest.mark.parametrize(
    ("heard", "text"),
    [
        ("A-B-C", "abc"),
        ("Capital J, O, E.", "Joe"),
        ("Capital J. O. E.", "Joe"),
        ("capital Joe", "Joe"),
        ("ABC, 123.", "abc123"),
        ("capital alpha Bravo 7x Ray", "Ab7x"),
        ("double you, why, are, see, tea", "wyrct"),
        ("all caps a b lower case c dash nine", "ABc-9"),
        ("b o at sign x dot i o", "bo@x.io"),
        ("a space b underscore c", "a b_c"),
    ],
)
def test_spelling(heard, text):
    assert spelt(heard, "en", spoken=True) == text


def test_spelling_in_other_languages():
    assert spelt("großes Anton, Berta, zwei", "de", spoken=True) == "Ab2"
    assert spelt("eñe, uve doble, tango", "es", spoken=True) == "ñwt"
    assert spelt("majuscule i grec, deux", "fr", spoken=True) == "Y2"


def test_sums():
    assert as_sum("twelve plus 1,000.5 equals.", "en") == "12+1000.5="
    assert as_sum("7 x 6", "en") == "7*6"
    assert as_sum("quit", "en") is None


@pytest.mark.parametrize(
    ("heard", "text"),
    [
        ("We run cooper netties, mostly", "We run Kubernetes, mostly"),
        ("It is on git hub now", "It is on GitHub now"),
        ("Ask Zoe about a cubernetes pod", "Ask Zoë about a Kubernetes pod"),
        ("Send it to my address", "Send it to 12 Elm Row"),
        ("IPhone sales", "iPhone sales"),
        ("Cut Martin some slack for the cooper's nets", None),
        ("Plan C is at github.com now", None),
    ],
)
def test_the_vocabulary_mends_terms_and_leaves_ordinary_words(heard, text):
    assert dictated(heard, words=VOCABULARY) == (text or heard)


@pytest.mark.parametrize(
    ("said", "field", "found"),
    [
        ("cat", "a cat, a [Cat]| and a cat", None),
        ("Cat.", "no | concatenated [cat] cat", None),
        ("well known fact", "a [well-known, fact]|", None),
        ("there", "it is [their] turn|", None),
        ("twenty", "page [20]|", None),
        ("Catherine", "ask [Katherine]|", None),
        ("cot", "a cat|", "nothing"),
    ],
)
def test_finding_a_phrase(said, field, found):
    text = field.translate(str.maketrans("", "", "[]|"))
    caret = field.replace("[", "").replace("]", "").index("|")
    marked = field.replace("|", "")
    span = None if found else (marked.index("["), marked.index("]") - 1)
    assert nearest(said, text, caret, "en", by_sound=True) == span


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        ("Cats are nice.", "cats", "dogs.", "Dogs are nice."),
        ("See you Monday, Bo.", "monday", "next week.", "See you next week, Bo."),
        ("ask anna", "Anna", "Anna.", "ask Anna"),
        ("It is URGENT", "urgent", "late", "It is LATE"),
        ("tea and cake", "and", "comma", "tea, cake"),
        ("It is very good.", "very", None, "It is good."),
        ("It is good today.", "today", None, "It is good."),
        ("Fine. Well, we left.", "well", None, "Fine. We left."),
        ("One. Two more. Three.", "two more", None, "One. Three."),
        ("It is, however, late", "however", None, "It is, late"),
    ],
)
def test_revising_keeps_spaces_and_capitals_right(text, old, new, result):
    span = nearest(old, text, len(text), "en", by_sound=False)
    passage = new and read(new, "en", Vocabulary(), spoken=True)
    (start, end), written = replacement(passage, old, text, span) if new else removal(text, span)
    assert text[:start] + written + text[end:] == result


WORDS = st.sampled_from(["comma", "new line", "cap", "literal", "Punkt", "a", ".", ",", "-5", "\t"])
SPEECH = st.lists(WORDS | st.text(max_size=6), max_size=8).map(" ".join)


@given(
    SPEECH, st.text(max_size=9), st.sampled_from(Layout), st.sampled_from(LANGUAGES), st.booleans()
)
def test_any_words_give_text_that_can_be_typed(heard, around, layout, language, spoken):
    text = fitted(read(heard, language, VOCABULARY, spoken=spoken), Context(around, around, layout))
    check_typable(text.replace("\n", "") + spelt(heard, language, spoken=spoken))


@given(
    st.lists(
        st.sampled_from(["red", "Bo", "we", "7", "comma,", "Period.", "new line"]), max_size=12
    )
)
def test_no_word_is_lost_among_the_marks(words):
    kept = [word.lower() for word in words if word in ("red", "Bo", "we", "7")]
    assert dictated(" ".join(words)).lower().replace(",", " ").replace(".", " ").split() == kept
