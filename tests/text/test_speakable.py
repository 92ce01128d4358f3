from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.text.speakable import SpeechCleaner, Word, join_words, pronounce, speakable, verbatim


def words(*chunks, language="en"):
    cleaner = SpeechCleaner(language)
    return [word for chunk in chunks for word in cleaner.feed(chunk)] + cleaner.finish()


def sentences(*chunks, language="en"):
    found = [[]]
    for word in words(*chunks, language=language):
        found[-1].append(word)
        if word.ends_sentence:
            found.append([])
    return [join_words(sentence) for sentence in found if sentence]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "**Save** it, see [help](https://example.com/a). 2 * 3 is 6.",
            "Save it, see help. 2 times 3 is 6.",
        ),
        ("Yes. <think>never closed", "Yes."),
        ("# Fruit\n- apple  \n* _pear_ 🍐\n> plum", "Fruit. apple. pear. plum"),
        ("| A | B |\n|---|:-:|\n| 1 | 2 |\n", "A, B. 1, 2."),
        ("Run `ls`:\n```sh\nrm x\n```\nDone.", "Run ls: Code omitted. Done."),
        ("See https://example.com/a_(b), or www.example.org.", "See a link, or a link."),
        ('![A cat](cat.png "my cat") sat [1].', "A cat sat."),
        ('<p class="a b">Tom &amp; <b>Jo</b></p><!-- a note -->Hi', "Tom & Jo. Hi"),
        ("a\x00b \x07 👨‍👩‍👧 [[h@loU]]", "ab h@loU"),
        ("2*3=6 and 10 - 4 = **6**", "2 times 3 equals 6 and 10 minus 4 equals 6"),
        (r"\(10^{3} \times \frac{1}{2}\)", "10 to the power of 3 times 1/2"),
        ("C++ takes 10-20 days, ~5 in 2*", "C++ takes 10-20 days, about 5 in 2"),
        ("x < y and a>b, so n <= m", "x less than y and a more than b, so n at most m"),
        ("3 > x. > Quoted <", "3 more than x. Quoted"),
        ("1\u202f000 at 3:30\u202fPM", "1000 at 3:30 PM"),
    ],
)
def test_cleaning(text, expected):
    assert speakable(text, "en") == expected


def test_a_thought_cut_inside_its_tags_is_silent():
    assert sentences("<thi", "nk>Hm.</th", "ink>It is noon.") == ["It is noon."]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee paid $4.75 in 2021.", "Fine."],
        ["J. K. Rowling left the U.S.", "It was 5 p.m. there."],
        ["No.", '"Why?"', "Because!"],
    ],
)
def test_sentence_ends(expected):
    assert sentences(*" ".join(expected)) == expected


def test_a_list_number_is_not_a_sentence():
    assert sentences("1. Mix\n2. Bake") == ["1. Mix.", "2. Bake"]


def test_a_german_ordinal_is_not_a_sentence_end():
    assert sentences("Am 5. Mai sind es 7. Das reicht.", language="de") == [
        "Am 5. Mai sind es 7.",
        "Das reicht.",
    ]


def test_a_word_comes_out_with_the_space_after_it():
    cleaner = SpeechCleaner("en")
    assert [cleaner.feed(chunk) for chunk in ("The", " capital", " is 5", " now.", " ")] == [
        [],
        [Word("The", False)],
        [Word("capital", False), Word("is", False)],
        [Word("5", False)],
        [Word("now.", True)],
    ]


@pytest.mark.parametrize("stray", ["[", "[a", "<", "<a", "*", "**a", "`", "](", "[[", "3 *"])
def test_a_stray_mark_holds_nothing_back_for_long(stray):
    assert SpeechCleaner("en").feed(f"{stray} one two three ")[-1].text == "three"


MARKUP = "<think> </think> <a href= > < ``` ` * ** _ # - | [ ] ]( ) [[ ]] <br> <!-- --> &lt;"
PROSE = 'Dr. U.S. The word 1. 2 $4.75 x = https://example.com . , ! " 🎉'
FRAGMENTS = [*MARKUP.split(), *PROSE.split(), *" " * 8, "\n", "\u202f"]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join) | st.text()


@given(texts, st.lists(st.integers(0, 150)))
def test_the_cuts_do_not_matter(text, cuts):
    chunks = [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert words(*chunks) == words(*text) == words(text)


@given(texts, st.sampled_from(["en", "de", "es", "fr", "it"]))
def test_words_are_clean_and_can_be_pronounced(text, language):
    for word in words(text, language=language):
        assert word.text.split() == [word.text]
        assert not set(word.text) & set("[]*`")
    assert "[[" not in pronounce(text, language)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Dr. Lee paid $4.75.", "Dr Lee paid 4 dollars and 75 cents."),
        ("en", "$1, $0.50 or $1.5 million", "1 dollar, 50 cents or 1.5 million dollars"),
        ("en", "In 1945 or the 1980s", "In nineteen forty-five or the nineteen eighties"),
        ("en", "October 5, 2026", "October fifth, twenty twenty-six"),
        ("en_US", "3:00\u202fPM or 3:05 AM", "3 PM or 3 oh 5 AM"),
        ("en", "10-20% at -5°C", "10 to 20% at minus 5 degrees Celsius"),
        ("en", "3 - 5 equals -2", "3 minus 5 equals minus 2"),
        ("en", "1 km at 100 km/h", "1 kilometer at 100 kilometers per hour"),
        ("en", "Henry VIII, Elizabeth I", "Henry the eighth, Elizabeth the first"),
        ("en", "World War II", "World War 2"),
        ("de", "am 1. Mai um 15:30 Uhr", "am ersten Mai um 15 Uhr 30"),
        ("es", "Felipe VI a las 15:00", "Felipe sexto a las 15 en punto"),
        ("fr", "-1\u202f000 km, Louis XIV", "moins 1000 kilomètres, Louis 14"),
    ],
)
def test_pronunciation(language, text, expected):
    assert pronounce(text, language) == expected


@pytest.mark.parametrize(
    "text",
    [
        "3.14 and 1,945",
        "1250 apples",
        "3:30 PM",
        "0.25 of 1,000",
        "2026-10-05",
        "Tell Mary I said so.",
    ],
)
def test_what_the_voice_reads_well_is_unchanged(text):
    assert pronounce(text, "en") == text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Call 555-1234.", "Call 5 5 5, 1 2 3 4."),
        ("(415) 555-0132", "4 1 5, 5 5 5, 0 1 3 2"),
        ("+44 20 7946 0958", "plus 4 4, 2 0, 7 9 4 6, 0 9 5 8"),
        ("020 7946 0958 or so", "0 2 0, 7 9 4 6, 0 9 5 8 or so"),
        ("0.5 or 1 000 000", "0.5 or 1 000 000"),
    ],
)
def test_a_phone_number_is_said_digit_by_digit(text, said):
    assert pronounce(text, "en") == said


def test_quoted_text_keeps_what_looks_like_markup():
    words = verbatim("File <think> in my_app.py \x1b\n----\nSee https://example.com/a", "en")
    assert join_words(words) == "File <think> in my_app.py. See https://example.com/a."
    assert [word.text for word in words if word.ends_sentence] == ["my_app.py.", words[-1].text]
