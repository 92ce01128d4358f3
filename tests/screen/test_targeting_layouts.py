"""Phrases over small maps. An answer is the id of the pick, or the status if there is none."""

from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.elements import Role, Source
from pace.core.geometry import Box
from pace.screen.targeting import Status, choose
from tests.support.drawing import drawn

NOW = datetime(2027, 1, 4, 12)

TABLE = drawn(
    "<tab:People> | <tab:Help> | <field:Search> | <link:Help>",
    "Ana Costa | Budget review | [Edit] | [Remove]",
    "Marek Novak | Lunch | [Edit] | [Remove]",
    "Ana Costa | Offsite | [Edit] | [Remove]",
    "",
    "Email | <field:>",
    "<checkbox:> | Remember me",
    " | [Send] | [Delete draft]",
)
CARDS = drawn(
    "<link:Kettle> | <link:Toaster> | <link:Mixer>",
    "$30 | $25 | $300",
    "[Add to cart] | [Add to cart] | [Add to cart]",
    "",
    "<link:Blender> | <link:Frother> | <link:Cooker>",
    "$10 | $15 | $90",
    "Sold out | [Add to cart] | [Add to cart]",
)
KEYPAD = drawn("[7] | [8] | [9]", "[4] | [5] | [6]", "[1] | [2] | [3]")


def answer(phrase, elements, language="en"):
    match = choose(phrase, elements, language, NOW)
    return match.candidates[0].id if match.status is Status.FOUND else match.status.value


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("please click the Help tab", "1.2"),
        ("help", "ambiguous"),
        ("the search box", "1.3"),
        ("the email field", "6.2"),
        ("untick remember me", "7.1"),
        ("the second Remove", "3.4"),
        ("the last Edit button", "4.3"),
        ("the second to last Edit", "3.3"),
        ("the fourth Remove", "none"),
        ("the Remove next to Budget review", "2.4"),
        ("the Remove next to Payroll", "none"),
        ("delete Marek's row", "3.4"),
        ("delete Ana's row", "ambiguous"),
        ("edit Ana's offsite", "4.3"),
        ("edit the last row", "4.3"),
        ("remove Marec", "3.4"),
        ("the button next to Lunch", "ambiguous"),
        ("the button below Email", "8.2"),
        ("the tab right of People", "1.2"),
        ("delete account", "none"),
        ("the draft", "none"),
        ("don't send", "none"),
    ],
)
def test_a_table_and_a_form(phrase, expected):
    assert answer(phrase, TABLE) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("add the toaster to the cart", "3.2"),
        ("put the frother in my basket", "7.2"),
        ("add the blender to the cart", "none"),
        ("the price of the cooker", "6.3"),
        ("the fourth product", "5.1"),
        ("the top right one", "1.3"),
        ("the one below the toaster", "5.2"),
        ("the cheapest", "5.1"),
        ("buy the most expensive", "3.3"),
        ("the one under 12 dollars", "5.1"),
        ("the one over $50", "ambiguous"),
        ("the cheapest over $20", "1.2"),
        ("the cheapest microwave", "none"),
    ],
)
def test_a_grid_of_cards(phrase, expected):
    assert answer(phrase, CARDS) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the top right one", "1.3"),
        ("the button above five", "1.2"),
        ("the one to the left of 2", "3.1"),
        ("the button in the second row, third column", "2.3"),
        ("the button between 4 and 6", "2.2"),
        ("the top button", "ambiguous"),
        ("the button next to 5", "ambiguous"),
        ("number three", "3.3"),
    ],
)
def test_a_keypad(phrase, expected):
    assert answer(phrase, KEYPAD) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("return the third one", "3.4"),
        ("return the second one", "none"),
        ("cancel the second one", "2.4"),
        ("cancel the first one", "none"),
        ("cancel Final draft", "none"),
        ("track the final draft", "1.3"),
        ("track the last one", "3.3"),
        ("track the one from March second", "3.3"),
        ("the one below Desk lamp", "3.1"),
    ],
)
def test_rows_whose_buttons_differ(phrase, expected):
    orders = drawn(
        "Final draft | 9 March | [Track] | [Return]",
        "Desk lamp | 5 March | [Track] | [Cancel]",
        "Office chair | 2 March | [Track] | [Return]",
    )
    assert answer(phrase, orders) == expected


def test_the_last_result_is_not_the_button_called_last():
    results = drawn("<link:Kettles>", "<link:Toasters>", "<link:Mixers>", "[First] | [Last]")
    assert answer("the last result", results) == "3.1"


@pytest.mark.parametrize("first", ["Kettle", "Kettle A"])
def test_a_comparison_is_among_all_that_have_the_word(first):
    shop = drawn(f"<link:{first}> | $30", "<link:Kettle B> | $20", "<link:Toaster> | $10")
    assert answer("the cheapest kettle", shop) == "2.1"
    assert answer(first, shop) == "1.1"


def test_text_read_from_pixels_can_be_any_control():
    read = [replace(each, role=Role.TEXT, source=Source.OCR) for each in TABLE if each.label]
    assert answer("the Send button", read) == "8.2"
    assert answer("delete Marek's row", read) == "3.4"


@pytest.mark.parametrize("box", [None, Box(0, 0, 100, 20)])
def test_a_map_whose_boxes_say_nothing_goes_by_its_order(box):
    listed = drawn("Lunch", "[Remove]", "Offsite", "[Remove]", "Review", "[Remove]")
    assert answer("remove Offsite", [replace(each, box=box) for each in listed]) == "4.1"


@pytest.mark.parametrize(
    ("phrase", "values", "winner"),
    [
        ("the cheapest", ["$1,299.00", "$999.99", "$1,050"], 2),
        ("the cheapest", ["1.299,00 €", "1 050 €", "999,99 €"], 3),
        ("the cheapest", ["£5", "Free", "$3"], 2),
        ("the cheapest", ["$9 with free shipping", "$8, $2 off", "$7"], 3),
        ("the cheapest", ["$5", "€4", "$6"], "ambiguous"),
        ("the cheapest", ["$5/month", "$40/year", "$9/month"], "ambiguous"),
        ("the cheapest", ["$5", "USD 5.00", "$6"], "ambiguous"),
        ("the cheapest", ["$9 $4", "$5", "$6"], "ambiguous"),
        ("the cheapest", ["was $9, now $4", "$5", "$6"], 1),
        ("the cheapest", ["soon", "later", "never"], "none"),
        ("the second cheapest", ["$30", "$10", "$20"], 3),
        ("the most expensive", ["$1.2M", "$950k", "$990,000"], 1),
        ("the one with the most reviews", ["987 reviews", "1.2k reviews", "no reviews"], 2),
        ("the fewest comments", ["Comments: 12", "3 comments", "1 comment"], 3),
        ("the best rated", ["4.5 stars", "★ 4.7", "4.6 out of 5"], 2),
        ("the most stars", ["12 stars", "1.2k stars", "40 stars"], 2),
        ("the largest", ["900 KB", "1.1 MB", "20 bytes"], 2),
        ("the nearest", ["1.2 km", "900 m", "3 km"], 2),
        ("the shortest", ["1h 20m", "75 min", "2 hours"], 2),
        ("the longest", ["59:10", "1:02:00", "3:45"], 2),
        ("the newest", ["2 days ago", "Yesterday", "Dec 30, 2026"], 2),
        ("the newest", ["Dec 30", "Jan 2", "Nov 5"], 2),
        ("the newest", ["Yesterday", "9:15 AM", "Sat"], 2),
        ("the newest", ["Today", "9:15 AM", "Sat"], "ambiguous"),
        ("the oldest", ["2024-03-04", "2023-12-01", "2024-01-15"], 2),
        ("the oldest", ["2019", "1987", "2004"], 2),
        ("the newest", ["03/04/2026", "04/03/2026", "01/01/2026"], "ambiguous"),
        ("the newest", ["03/04/2026", "04/03/2026", "25/01/2026"], 1),
        ("the earliest", ["9:15 AM – 10:00 AM", "1:40 PM – 3:00 PM", "6:05 AM – 4:00 PM"], 3),
    ],
)
@pytest.mark.parametrize("row", ["[Offer {name}: {value}]", "Offer {name} | {value} | [Select]"])
def test_values_are_compared_in_code(phrase, values, winner, row):
    rows = (row.format(name=name, value=value) for name, value in zip("XYZ", values, strict=True))
    expected = winner if isinstance(winner, str) else f"{winner}.{row.count('|') + 1}"
    assert answer(phrase, drawn(*rows)) == expected


@pytest.mark.parametrize(
    ("language", "phrase", "expected"),
    [
        ("de", "klicke auf das zweite Remove", "2.3"),
        ("de", "Remove neben Offsite", "3.3"),
        ("de", "das günstigste Angebot", "2.1"),
        ("es", "el segundo botón", "2.3"),
        ("es", "el más caro", "3.1"),
        ("fr", "le dernier bouton", "3.3"),
        ("fr", "le moins cher", "2.1"),
    ],
)
def test_other_languages(language, phrase, expected):
    rows = ("Review | 5 € | [Remove]", "Lunch | 4 € | [Remove]", "Offsite | 9 € | [Remove]")
    assert answer(phrase, drawn(*rows), language) == expected


@given(st.lists(st.integers(1, 10**7), min_size=2, max_size=8))
def test_the_cheapest_is_the_least_or_a_question(cents):
    shop = drawn(*(f"Offer | ${each / 100:,.2f} | [Select]" for each in cents))
    is_tie = cents.count(min(cents)) > 1
    expected = "ambiguous" if is_tie else f"{cents.index(min(cents)) + 1}.3"
    assert answer("the cheapest", shop) == expected


WORDS = """the second last top left middle row column next to below between and of cheapest newest
    most under 5 one button field remove edit add cart Ana kettle Email tick not price"""


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7), st.randoms(use_true_random=False))
def test_the_order_of_a_map_never_decides(words, random):
    for elements in (TABLE, CARDS, KEYPAD):
        shuffled = random.sample(elements, len(elements))
        assert answer(" ".join(words), shuffled) == answer(" ".join(words), elements)
