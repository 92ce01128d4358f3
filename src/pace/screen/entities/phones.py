"""Phone numbers. libphonenumber knows which could exist; layout and labels say which are meant."""

import re
from collections.abc import Iterator
from functools import cache

from pace.screen.entities.common import Found, Place, any_of

# Groups of digits that are no part of a longer word, path, price or time.
_DIGITS = re.compile(
    r"""(?=[+(0-9])(?<![\w+#$€£¥=@/])(?<!\w-)(?<![0-9][.:])
    (?:\(?\+\ ?|\()?[0-9]++(?:(?:\)[-. ]?|[-. ]?\(|\ [-–/]\ |[-–./ ])[0-9]++(?!:[0-9]))*+""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"(?!x\d)[\w@]|[-.:/]\d|,\d\d?(?![\d,-])|[-.][a-z]| ?[%€$£](?!\d)")
_NEVER = re.compile(
    r"""\d{1,3}(\.\d{1,3}){3} | \d+\.\d\.[\d.]+  # IP address, version
    | (\d\d?[-./]\d\d?[-./](\d\d|\d{4}) | \d{4}[-./]\d\d?[-./]\d\d?)(\ .*)?  # date
    | (19|20)\d\d\ ?[-–/]\ ?(19|20)\d\d | (\d{4}[- ]){3}\d+ | \d-\d+-\d+-\d  # years, card, ISBN
    """,
    re.VERBOSE,
)
# A decimal, thousands, a US tax id, a ZIP+4 code, or a bare number.
_NEEDS_LABEL = re.compile(r"\+?\d+\.\d+|[1-9]\d{0,2}(\.\d{3})+|\d{3}-\d\d-\d{4}|\d{5}-\d{4}|\d+")
_AMERICAN = re.compile(r"(1[-. ]?)?(\([1-9]\d\d\)[- ]?\d{3}[-. ]?|[1-9]\d\d[-. ]\d{3}[-.])\d{4}")
_BETWEEN_NUMBERS = re.compile(r" [-–/] |[/ ]")
_SHORTEST, _LONGEST = 7, 50  # characters; the longest may be two numbers
_LABEL_REACH = 40


def find_phones(text: str, place: Place) -> Iterator[Found]:
    for match in _DIGITS.finditer(text):
        start, end = match.span()
        if not _SHORTEST <= end - start <= _LONGEST or _GOES_ON.match(text, end):
            continue
        before = text[max(start - _LABEL_REACH, 0) : start]
        if text[start] == "(" and ")" not in match[0]:
            start += 1
        shown = text[start:end]
        if _NEVER.fullmatch(shown) or (shown[0] not in "+(" and _label("other").search(before)):
            continue
        if value := _value(shown, place.region, bool(_label("phone").search(before))):
            yield Found(start, end, value)
        else:
            yield from _side_by_side(text, start, end, place.region)


def _side_by_side(text: str, start: int, end: int, region: str) -> Iterator[Found]:
    """Two numbers, or a number and a count, that read as one run of digits."""
    for gap in _BETWEEN_NUMBERS.finditer(text, start, end):
        for left, right in (start, gap.start()), (gap.end(), end):
            shown = text[left:right]
            stands_out = gap[0] == " / " or shown.startswith("+") or _AMERICAN.fullmatch(shown)
            if stands_out and (value := _value(shown, region, is_labelled=False)):
                yield Found(left, right, value)


def _value(shown: str, region: str, is_labelled: bool) -> str | None:
    """E.164, or the bare digits of a labelled number whose area or country is not shown."""
    digits = re.sub(r"\D", "", shown)
    if not 7 <= len(digits) <= 15 or (_NEEDS_LABEL.fullmatch(shown) and not is_labelled):
        return None
    import phonenumbers as library

    is_american = bool(_AMERICAN.fullmatch(shown))
    try:
        number = library.parse(shown, "US" if is_american else region)
    except library.NumberParseException:
        return None
    if library.is_possible_number_with_reason(number) != library.ValidationResult.IS_POSSIBLE:
        return digits if is_labelled and "+" not in shown and len(digits) <= 12 else None
    if is_labelled or is_american:
        is_meant = True
    elif "+" in shown:  # a short one may be a gain: +1 234 567
        is_meant = len(digits) >= 10 or library.is_valid_number(number)
    elif digits.startswith("0") and not digits.startswith("00"):
        # Ranges kept for fiction are not valid, but the library knows how to group them.
        national = library.format_number(number, library.PhoneNumberFormat.NATIONAL)
        is_meant = len(digits) >= 9 and national.lstrip("(").startswith("0") and " " in national
    else:  # with nothing else to go by, it must be grouped as the region groups its numbers
        matches = library.PhoneNumberMatcher(shown, region, library.Leniency.EXACT_GROUPING)
        is_meant = any(match.raw_string == shown for match in matches)
    return library.format_number(number, library.PhoneNumberFormat.E164) if is_meant else None


@cache
def _label(key: str) -> re.Pattern[str]:
    """Matches a label at the end of a text."""
    label, filler = any_of("phones", key), any_of("phones", "filler")
    return re.compile(rf"\b{label}(?:\W{{1,3}}{filler}){{0,3}}[\s:#.)-]{{0,4}}\Z", re.IGNORECASE)
