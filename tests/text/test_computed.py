import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from pace.text.computed import MAX_REQUEST_CHARS, answer

NOW = datetime(2026, 10, 5, 15, 30, tzinfo=ZoneInfo("America/New_York"))  # a Monday


def reply(*turns, language="en", now=NOW):
    computed = None
    for request in turns:
        computed = answer(request, now=now, language=language, previous=computed)
    return computed and " ".join(computed.reply.split())


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("Hey Pace, can you tell me what time it is, please?", "It's 3:30 PM."),
        ("What time is it in Tokyo, Japan?", "It's 4:30 AM on Tuesday in Tokyo."),
        ("time in the UK right now", "It's 8:30 PM in the United Kingdom."),
        ("what's the time in India", "It's 1:00 AM on Tuesday in India."),
        ("what time is it in Australia", "Australia has several time zones. Which city?"),
        ("what will the time be in an hour and a half", "It will be 5:00 PM."),
        ("what time was it twenty minutes ago", "It was 3:10 PM."),
        ("What's today's date?", "It's Monday, October 5, 2026."),
        ("what's the day after tomorrow", "It will be Wednesday, October 7, 2026."),
        ("in 2 weeks, what date will it be", "It will be Monday, October 19, 2026."),
        ("what day was it 10 days ago", "It was Friday, September 25, 2026."),
        ("when is next Monday", "It will be Monday, October 12, 2026."),
        ("what day was July 4th, 1776", "It was Thursday, July 4, 1776."),
        ("what day does the second of March fall on", "It will be Tuesday, March 2, 2027."),
        ("What week is it?", "That's week 41."),
        (
            "how many days from now to Christmas",
            "81 days, from October 5, 2026 to December 25, 2026.",
        ),
        (
            "How many days are between March 1 and April 15?",
            "45 days, from March 1, 2027 to April 15, 2027.",
        ),
        (
            "how many days between February 1 and March 1, 2024",
            "29 days, from February 1, 2024 to March 1, 2024.",
        ),
        ("what month is it", "It's October."),
        ("what year will it be next year", "It will be 2027."),
        ("how many days until Christmas Eve", "80 days, until December 24, 2026."),
    ],
)
def test_time_and_date(asked, expected):
    assert reply(asked) == expected


def test_hours_are_counted_across_a_clock_change():
    night = datetime(2026, 3, 8, 1, 30, tzinfo=NOW.tzinfo)
    assert reply("what time will it be in 1 hour", now=night) == "It will be 3:30 AM."


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("0.1+0.2", "0.3"),
        ("What's 2 + 3 × 4?", "14"),
        ("(2+3)*4", "20"),
        ("What is 3 dozen times 14?", "504"),
        ("half a dozen plus a dozen", "18"),
        ("Round 3.14159 to two decimal places", "3.14"),
        ("what is 1,250 rounded to the nearest hundred", "1,300"),
        ("round -2.5", "-3"),
        ("2^3^2", "512"),
        ("1,000 x 3.5", "3,500"),
        ("a hundred and five times two and a half", "262.5"),
        ("2.5 million divided by three", "about 833,333.33"),
        ("6 divided by 1/2", "12"),
        ("8/2/2", "2"),
        ("what is 100/8", "12.5"),
        ("what is 10-3", "7"),
        ("calculate 9/11", "about 0.8182"),
        ("negative three squared", "9"),
        ("the square root of 2", "about 1.414"),
        ("cubed root of -8", "-2"),
        ("2 to the power of 100", "about 1.268 times 10 to the power of 30"),
        ("15% of $80", "$12"),
        ("20 percent off $49.99", "about $39.99"),
        ("50 plus 10%", "55"),
        ("$100 / $20", "5"),
        ("what percent of 80 is 20", "25%"),
        ("two thirds of 90", "60"),
        ("product of twenty and five", "100"),
        ("product of one hundred, twenty and two", "4,000"),
        ("subtract 5 from 3", "-2"),
        ("remainder of 17 divided by 5", "2"),
        ("convert 5 miles to km", "about 8.047 kilometers"),
        ("how many ounces in a pound", "16 ounces"),
        ("how many ounces are in half a cup", "4 fluid ounces"),
        ("what is 70 degrees Fahrenheit in Celsius", "about 21.11 degrees Celsius"),
        ("-40°C to F", "-40 degrees Fahrenheit"),
        ("5 feet 10 inches in cm", "177.8 centimeters"),
        ("12 in in ft", "1 foot"),
        ("60 mph in km/h", "about 96.56 kilometers per hour"),
        ("how many square feet in an acre", "43,560 square feet"),
        ("how many hours in a year", "about 8,760 hours"),
        ("80 Mb in MB", "10 megabytes"),
    ],
)
def test_arithmetic_and_units(asked, expected):
    assert reply(asked) == f"That's {expected}."


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("what's a 20% tip on a $45 bill", "The tip is $9, which makes $54"),
        ("5 divided by zero", "divide by zero"),
        ("9^9^9^9", "too many digits"),
        ("99999999 factorial", "too many digits"),
        ("square root of -4", "not a real number"),
        ("how many grams in a cup", "can't convert cups to grams"),
    ],
)
def test_answers_in_words(asked, expected):
    assert expected in reply(asked)


@pytest.mark.parametrize(
    "asked",
    [
        "",
        "what time is my meeting",
        "what time does the shop close",
        "what is time",
        "what time is it in Paris, Texas",
        "what time is it in Georgia",
        "what day is Christmas in Russia",
        "what year is it in Ethiopia",
        "what day is February 30",
        "what day was October 14, 1066",
        "what day is it in 99999999999 days",
        "what year did the war end",
        "how many feet does a spider have",
        "how many days in February",
        "20 pounds in dollars",
        "what is 9/11",
        "what is 24/7",
        "what is 7-11",
        "what is 10/5/2026",
        "what is Catch-22",
        "what is 7 of 9",
        "what is 1/0 of my life",
        "$5 plus €5",
        "3,5 + 1",
        "divide 10 by 2 plus 3",
        "add 2 eggs and 3 apples",
        "and times 3?",
        "(" * 100 + "1+1" + ")" * 100,
        "1+" * MAX_REQUEST_CHARS + "1",
    ],
)
def test_other_requests_are_left_alone(asked):
    assert reply(asked) is None


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["2 + 2", "and times 3?", "divide that by 4"], "That's 3."),
        (["1 divided by 3", "times 3"], "That's 1."),
        (["10% of $50", "double it"], "That's $10."),
        (["2 + 2", "what is minus 5"], None),
        (
            ["what time is it", "and in London?", "and in 2 hours?"],
            "It will be 10:30 PM in London.",
        ),
        (["what time is it in the US", "Chicago"], "It's 2:30 PM in Chicago."),
        (["what day is it", "and tomorrow?"], "It will be Tuesday, October 6, 2026."),
        (["what time is it", "and tomorrow?"], None),
        (["5 miles in km", "and in feet?"], "That's 26,400 feet."),
        (["1 foot in inches", "what about 2 yards"], "That's 72 inches."),
        (["2 + 2", "and in Tokyo?"], None),
    ],
)
def test_follow_ups(turns, expected):
    assert reply(*turns) == expected


@pytest.mark.parametrize(
    ("language", "asked", "expected"),
    [
        ("en_GB", "what's the date", "It's Monday, 5 October 2026."),
        ("en_GB", "how many ml in a pint", "That's about 568.26 millilitres."),
        ("de_DE", "Wie spät ist es?", "Es ist 15:30 Uhr."),
        ("de_DE", "Welcher Tag ist heute?", "Es ist Montag, 5. Oktober 2026."),
        ("de_DE", "Was ist 3,5 mal 1.000?", "Das ergibt 3.500."),
        ("de_DE", "what is 1,000 plus 0.5", "Das ergibt 1.000,5."),
        ("es", "¿Qué hora es en España?", "Son las 21:30 en España."),
        ("es", "¿Qué día es hoy?", "Es lunes, 5 de octubre de 2026."),
        ("es", "¿Cuánto es veintidós por dos, por favor?", "Da 44."),
        ("fr_FR", "Quelle heure est-il ?", "Il est 15:30."),
        ("fr_FR", "Quel jour sommes-nous ?", "Nous sommes lundi 5 octobre 2026."),
        ("fr_FR", "Combien font quatre-vingt-dix fois 1 000 ?", "Cela fait 90 000."),
        ("ja_JP", "what time is it", "It's 3:30 PM."),
    ],
)
def test_locales(language, asked, expected):
    assert reply(asked, language=language) == expected


@given(st.lists(st.integers(1, 999), min_size=3, max_size=3))
def test_precedence(numbers):
    a, b, c = numbers
    assert reply(f"{a} - {b} * {c}") == f"That's {a - b * c:,}."
    assert reply(f"({a} - {b}) * {c}") == f"That's {(a - b) * c:,}."


@given(st.sampled_from(["en", "de", "es", "fr"]), st.integers(10, 999_999))
def test_number_words_mean_their_digits(language, number):
    words = RbnfEngine.for_language(language).format_number(number).text
    assert reply(f"{words} + 1", language=language) == reply(f"{number} + 1", language=language)


FRAGMENTS = (
    "what is|what time is it|what day is|how many|days until|in|to|of|and|a|half|that|ago|hours|"
    "years|feet|kg|degrees|celsius|Tokyo|May|0|1|2.5|1/3|0th|2026|99999999999999999999999|million|"
    "point|+|-|*|/|^|%|$|(|)|,|²|½|٣|square root of|factorial|mod|tip on|add|pi"
)


@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=8).map(" ".join) | st.text()),
    st.sampled_from(["en", "de", "es_MX", "fr"]),
)
def test_no_conversation_raises(turns, language):
    reply("2 + 2", *turns, language=language)


def test_importing_loads_no_heavy_library():
    code = "import sys, pace.text.computed; sys.exit(bool({'babel', 'pint'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
