"""Numbers, money, units, dates and times as a locale writes them."""

from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import cache

from babel import Locale, UnknownLocaleError, dates, numbers, units

from pace.core.phrases import LANGUAGES
from pace.text.computed.result import Amount
from pace.text.data import base_language, phrases

PRECISION = 60
_SIGNIFICANT_DIGITS = 4
_WRITTEN_IN_FULL = range(-7, 21)  # powers of ten


def to_decimal(value: Fraction) -> Decimal:
    with localcontext(prec=PRECISION):
        return Decimal(value.numerator) / value.denominator


class Formats:
    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self.say = phrases(locale.language)
        self.decimal_mark = numbers.get_decimal_symbol(locale)

    def amount(self, amount: Amount, unit: str | None = None) -> str:
        """The amount rounded for the ear, with "about" whenever that changed it."""
        shown = _round(amount, exact_places=3 if unit else 8)
        if shown and shown.adjusted() not in _WRITTEN_IN_FULL:
            power = shown.adjusted()
            mantissa = _round_to(shown.scaleb(-power), _SIGNIFICANT_DIGITS - 1)
            shown = mantissa.scaleb(power)
            text = self.say("scientific", mantissa=self._digits(mantissa), power=power)
        elif amount.currency:
            text = self._money(shown, amount.currency)
        else:
            text = self._digits(shown)
        if unit:
            # Babel picks the plural from the number but would round it again.
            count = 1 if shown == 1 else 2
            text = units.format_unit(count, unit, locale=self.locale).replace(str(count), text)
        is_exact = amount.exact and Fraction(shown) == amount.value
        return text if is_exact else self.say("about", amount=text)

    def unit_name(self, unit: str) -> str:
        return units.get_unit_name(unit, locale=self.locale) or unit

    def time(self, moment: datetime) -> str:
        return dates.format_time(moment.time(), "short", locale=self.locale)

    def date(self, day: date, pattern: str = "full") -> str:
        return dates.format_date(day, pattern, locale=self.locale)

    def _digits(self, number: Decimal) -> str:
        with localcontext(prec=PRECISION):
            return numbers.format_decimal(number, locale=self.locale, decimal_quantization=False)

    def _money(self, number: Decimal, symbol: str) -> str:
        pattern = self.locale.currency_formats["standard"].pattern.replace("¤", symbol)
        if number == number.to_integral():
            pattern = pattern.replace(".00", "")
        return numbers.format_decimal(
            number, pattern, locale=self.locale, decimal_quantization=False
        )


@cache
def formats_for(language: str) -> Formats:
    """A language that Pace does not speak gets English throughout, not a mixture."""
    base = base_language(language)
    if base not in LANGUAGES:
        return Formats(Locale("en"))
    try:
        return Formats(Locale.parse(language.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        return Formats(Locale(base))


def _round(amount: Amount, exact_places: int) -> Decimal:
    number = to_decimal(amount.value)
    if not number or number.adjusted() not in _WRITTEN_IN_FULL:
        return number
    if amount.currency and abs(number) >= Decimal("0.01"):
        return _round_to(number, 2)
    if amount.exact and 10**exact_places % amount.value.denominator == 0:
        return number
    return _round_to(number, max(2, _SIGNIFICANT_DIGITS - 1 - number.adjusted()))


def _round_to(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
