"""Evaluates arithmetic tokens exactly, by recursive descent."""

import math
import re
from collections import deque
from collections.abc import Iterable
from decimal import localcontext
from fractions import Fraction

from pace.text.computed.formats import PRECISION, to_decimal
from pace.text.computed.numerals import NUMBER
from pace.text.computed.result import Amount

_MAX_BITS = 4096
_MAX_DEPTH = 30
_MAX_FACTORIAL = 170
_PI = Fraction("3.14159265358979323846264338327950288419716939937510")


class NotArithmeticError(Exception):
    """The tokens are not an expression with one clear meaning."""


class NoResultError(Exception):
    """A well-formed expression has no value. The argument is the key of the phrase saying why."""


def evaluate(tokens: Iterable[str], that: Amount | None = None) -> Amount:
    """The value of the tokens, in which "that" stands for the previous result."""
    return _Parser(tokens, that).parse()


class _Parser:
    def __init__(self, tokens: Iterable[str], that: Amount | None) -> None:
        self._tokens = deque(tokens)
        self._that = that
        self._last = ""
        self._depth = 0
        self._exact = True
        self._problem: str | None = None

    def parse(self) -> Amount:
        value = self._sum()
        if self._tokens:
            raise NotArithmeticError
        if self._problem:
            raise NoResultError(self._problem)
        if not self._exact and abs(value) < Fraction(1, 10 ** (PRECISION - 20)):
            raise NotArithmeticError  # too close to the noise of an inexact root to trust
        return Amount(value, self._exact)

    def _sum(self) -> Fraction:
        value = self._product()
        is_percentage = self._last == "%"
        while sign := self._take("+", "-"):
            remaining = len(self._tokens)
            term = self._product()
            if self._last == "%" and remaining - len(self._tokens) == 2 and not is_percentage:
                term *= value  # "50 plus 10%" is 55
            value = self._checked(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        while operator := "*" if self._next == "(" else self._take("*", "/", "mod"):
            operand = self._signed()
            if operator == "*":
                value = self._checked(value * operand)
            elif not operand:
                value = self._fail("divide_by_zero")
            elif operator == "/":
                value = self._checked(value / operand)
            elif value < 0 or operand < 0:
                raise NotArithmeticError  # conventions differ on a negative remainder
            else:
                value %= operand
        return value

    def _signed(self) -> Fraction:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise NotArithmeticError
        value = -self._signed() if self._take("-") else self._share()
        self._depth -= 1
        return value

    def _share(self) -> Fraction:
        value = self._power()
        if self._take("%"):
            value /= 100
            if self._take("off"):
                return (1 - value) * self._signed()
        elif "/" not in self._last:
            return value  # only a percentage or a fraction takes "of": "7 of 9" is no sum
        return value * self._signed() if self._take("of") else value

    def _power(self) -> Fraction:
        value = self._atom()
        if self._take("factorial"):
            value = self._factorial(value)
        return self._raise(value, self._signed()) if self._take("^") else value

    def _atom(self) -> Fraction:
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise NotArithmeticError
            return value
        if root := self._take("sqrt", "cbrt"):
            return self._raise(self._signed(), Fraction(1, 2 if root == "sqrt" else 3))
        if self._take("pi"):
            self._exact = False
            return _PI
        if self._that and self._take("that"):
            self._exact &= self._that.exact
            return self._that.value
        sign = -1 if self._take("negative") else 1
        if not re.fullmatch(NUMBER, self._next):
            raise NotArithmeticError
        return sign * Fraction(self._take(self._next))

    def _factorial(self, value: Fraction) -> Fraction:
        if value < 0 or value.denominator != 1:
            raise NotArithmeticError
        if value > _MAX_FACTORIAL:
            return self._fail("too_large")
        return Fraction(math.factorial(value.numerator))

    def _raise(self, base: Fraction, exponent: Fraction) -> Fraction:
        if not base and not exponent:
            raise NotArithmeticError
        if not base:
            return base if exponent > 0 else self._fail("divide_by_zero")
        if (_bits(base) - 1) * abs(exponent) > _MAX_BITS:
            return self._fail("too_large")
        if base < 0 and exponent.denominator % 2 == 0:
            return self._fail("not_real")
        if exponent.denominator == 1:
            return self._checked(base**exponent.numerator)
        sign = -1 if base < 0 and exponent.numerator % 2 else 1
        return sign * self._fractional_power(abs(base), exponent)

    def _fractional_power(self, base: Fraction, exponent: Fraction) -> Fraction:
        with localcontext(prec=PRECISION):
            value = Fraction(to_decimal(base) ** to_decimal(exponent))
        simple = value.limit_denominator(10**12)
        if exponent.denominator <= 100 and simple**exponent.denominator == base**exponent.numerator:
            return simple
        self._exact = False
        return value

    def _checked(self, value: Fraction) -> Fraction:
        return self._fail("too_large") if _bits(value) > _MAX_BITS else value

    def _fail(self, problem: str) -> Fraction:
        """Parsing goes on with a stand-in: a problem counts only if the rest is arithmetic too."""
        self._problem = self._problem or problem
        return Fraction(1)

    @property
    def _next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self, *wanted: str) -> str:
        if self._next not in wanted:
            return ""
        self._last = self._tokens.popleft()
        return self._last


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
