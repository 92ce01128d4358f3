"""Phone numbers. libphonenumber knows which could exist; layout and labels say which are meant."""

import re
from collections.abc import Iterator
from functools import cache

from pace.screen.entities.common import Found, Place, any_of

# Groups of digits that are no part of a longer word, path, price or time.
_DIGITS = re.compile(
    r"""(?=[+(0-9])(?<![\w+#$€£¥=@/])(?<!\w[-.])(?<![0-9][,:])
    (?:\(?\+\ ?|\()?[0-9]++(?:(?:\)[-. ]?|[-. ]?\(|\ [-–/]\ |[-–./ ])[0-9]++(?!:[0-9]))*+""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"(?!x[0-9])[\w@]|[-.,:/][0-9]|[-.][a-z]| ?[%€$£](?![0-9])")
_OTHER_NUMBER = re.compile(
    r"""\d{1,3}(\.\d{1,3}){3} | \d+\.\d+ | \d+\.\d\.[\d.]+  # IP address, decimal, version
    | [1-9]\d{0,2}(\.\d{3})+ | \d{3}-\d\d-\d{4} | \d{5}-\d{4}  # thousands, US tax id, ZIP+4
    | (\d\d?[-./]\d\d?[-./](\d\d|\d{4}) | \d{4}[-./]\d\d?[-./]\d\d?)(\ .*)?  # date
    | (19|20)\d\d\ ?[-–/]\ ?(19|20)\d\d | (\d{4}[- ]){3}\d+  # years, card
    """,
    re.VERBOSE,
)
_NORTH_AMERICAN = re.compile(r"(1[-. ]?)?(\(\d{3}\)[- ]?|\d{3}[-. ])\d{3}[-.]\d{4}|\(\d{3}\) .{8}")
_BETWEEN_NUMBERS = re.compile(r" [-–/] |/| (?=[+(])| ")
_SHORTEST, _LONGEST = 7, 50  # characters; the longest may be two numbers
_LABEL_REACH = 40


def find_phones(text: str, place: Place) -> Iterator[Found]:
    for match in _DIGITS.finditer(text):
        start, end = match.span()
        if not _SHORTEST <= end - start <= _LONGEST or _GOES_ON.match(text, end):
            continue
        before = (text, max(start - _LABEL_REACH, 0), start)
        is_labelled = bool(_label("phone").search(*before))
        if not is_labelled and (
            _OTHER_NUMBER.fullmatch(match[0]) or _label("other").search(*before)
        ):
            continue
        if value := _value(match[0], place.region, is_labelled):
            yield _found(text, start, end, value)
            continue
        # Two numbers, or a number and a count, may stand side by side.
        for gap in _BETWEEN_NUMBERS.finditer(text, start, end):
            for left, right in (start, gap.start()), (gap.end(), end):
                part = text[left:right]
                is_distinct = part.startswith("+") or _NORTH_AMERICAN.fullmatch(part)
                if (is_distinct or gap[0] == " / ") and (
                    value := _value(part, place.region, False)
                ):
                    yield _found(text, left, right, value)


def _found(text: str, start: int, end: int, value: str) -> Found:
    is_bracketed = text[start] == "(" and ")" not in text[start:end]
    return Found(start + is_bracketed, end, value)


def _value(shown: str, region: str, is_labelled: bool) -> str | None:
    """E.164, or only the digits of a local number, whose area code is not on the screen."""
    is_international = "+" in shown
    if not (is_labelled or is_international) and shown.isdigit():
        return None
    import phonenumbers as library

    is_american = _NORTH_AMERICAN.fullmatch(shown.removeprefix("(") if ")" not in shown else shown)
    try:
        number = library.parse(shown, "US" if is_american and "0" not in shown[:2] else region)
    except library.NumberParseException:
        return None
    e164 = library.format_number(number, library.PhoneNumberFormat.E164)
    length = library.is_possible_number_with_reason(number)
    if is_labelled and length == library.ValidationResult.IS_POSSIBLE_LOCAL_ONLY:
        return library.normalize_digits_only(shown)
    if length != library.ValidationResult.IS_POSSIBLE:
        return None
    if is_international:  # but "+1 234 567" and "+4912345" may be gains
        return e164 if len(e164) > 10 or is_labelled or library.is_valid_number(number) else None
    if is_labelled or is_american:
        return e164
    # With nothing else to go by, it must be written as the region writes its numbers.
    national = library.format_number(number, library.PhoneNumberFormat.NATIONAL)
    digits = library.normalize_digits_only
    if digits(shown).startswith("0") and digits(shown) == digits(national):
        # Ranges kept for fiction are not valid, but the library knows how to group them.
        is_known = library.is_valid_number(number) or not national.isdigit()
        return e164 if is_known and len(digits(shown)) >= 9 else None
    grouped = library.PhoneNumberMatcher(shown, region, library.Leniency.EXACT_GROUPING)
    return e164 if any(match.raw_string == shown for match in grouped) else None


@cache
def _label(key: str) -> re.Pattern[str]:
    """Matches a label that ends where the search does."""
    filler = any_of("phones", "filler")
    return re.compile(
        rf"(?<!\w){any_of('phones', key)}(?:\W{{1,3}}{filler}){{0,3}}\W{{0,4}}\Z", re.I
    )
