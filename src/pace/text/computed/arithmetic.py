"""Arithmetic as people say it, rewritten into symbols for the expression parser."""

import re
from dataclasses import replace
from fractions import Fraction

from pace.text.computed.expression import NoResultError, NotArithmeticError, evaluate
from pace.text.computed.formats import Formats
from pace.text.computed.numerals import NUMBER
from pace.text.computed.result import Amount, Computed, Conversion, Topic

_QUESTION = re.compile(
    r"(?:(?P<command>calculate|compute|work out|solve|evaluate) )?"
    r"(?P<head>(?:what|how much)(?: is| are| does| do you get (?:if|when) you)? )?"
    r"(?:the (?:answer to|result of|value of) )?(?:the |a )?"
    r"(?P<body>.+?)(?: (?:is|equals?|=|makes?)(?: to)?(?: what| how much)?)?"
)
_CURRENCY = re.compile(r"[$€£]|\b(?:dollars?|bucks|euros?)\b")
_CURRENCY_WORDS = {"dollar": "$", "buck": "$", "euro": "€"}

# Verbs take single numbers only: nothing says where "divide 10 by 2 plus 3" is bracketed.
_OPERAND = rf"(?:(?:- |negative |minus )?{NUMBER}(?: %)?|that|pi)"
_A, _B = rf"(?P<a>{_OPERAND})", rf"(?P<b>{_OPERAND})"
_VERBS = [
    (re.compile(pattern), symbols)
    for pattern, symbols in [
        (rf"add {_A} to {_B}", r"\g<b> + \g<a>"),
        (rf"(?:subtract|take away|take) {_A} (?:away )?from {_B}", r"\g<b> - \g<a>"),
        (rf"(?:multiply|times) {_A} (?:by|with|times) {_B}", r"\g<a> * \g<b>"),
        (rf"divide {_A} by {_B}", r"\g<a> / \g<b>"),
        (rf"raise {_A} (to the .+)", r"\g<a> \2"),
        (rf"remainder (?:of|when) {_A} (?:is )?(?:divided by|/) {_B}", r"\g<a> mod \g<b>"),
        (r"remainder of (\d+)/(\d+)", r"\1 mod \2"),
        (rf"square (?:of )?{_A}", r"\g<a> ^ 2"),
        (rf"cube (?:of )?{_A}", r"\g<a> ^ 3"),
        (rf"factorial of {_A}", r"\g<a> factorial"),
        (rf"(?:double|twice) (?:of )?{_A}", r"2 * \g<a>"),
        (rf"triple (?:of )?{_A}", r"3 * \g<a>"),
        (rf"halve {_A}|1/2 (that)", r"\g<a>\2 / 2"),
        (rf"add {_A}", r"+ \g<a>"),
        (rf"subtract {_A}", r"- \g<a>"),
        (rf"multiply by {_A}", r"* \g<a>"),
        (rf"divide by {_A}", r"/ \g<a>"),
    ]
]
_LIST = re.compile(
    r"(?P<verb>add(?: up| together)?|(?:sum|total|product|average|mean) of|multiply)"
    rf" (?P<items>{_OPERAND}(?: (?:and )?{NUMBER}| and {_OPERAND})+)(?: together)?"
)
_OPERATORS = [
    (re.compile(rf"(?<!\S)(?:{words})(?!\S)"), symbol)
    for words, symbol in [
        (r"plus|added to", "+"),
        (r"minus|take away|~", "-"),
        (r"times|multiplied by|x", "*"),
        (r"divided? by|over", "/"),
        (r"modulo", "mod"),
        (r"(?:raised )?to the power(?: of)?", "^"),
        (r"(?:raised )?to the (\d+)(?:st|nd|rd|th)(?: power)?", r"^ \1"),
        (r"squared|²", "^ 2"),
        (r"cubed(?! root)|³", "^ 3"),
        (r"(?:the )?(?:square root|sqrt|√)(?: of)?", "sqrt"),
        (r"(?:the )?cubed? root(?: of)?", "cbrt"),
        (r"off of", "off"),
    ]
]
_OPERATION = re.compile(r"\S (?:[-+*/^(]|mod|off?) |sqrt|cbrt|factorial")
_TIP = re.compile(
    rf"(?P<rate>{NUMBER}) % tip (?:on|for|of) (?:an? )?(?:bill of )?(?P<bill>{NUMBER})(?: bill)?"
)
_ROUNDING = re.compile(
    rf"(?:round(?: off)? (?=.*(?:\.| to |that))|(?=.* rounded)){_A}(?: rounded| off)?"
    r"(?: to (?:(?P<places>[0-8]) (?:decimals?(?: places?| points?)?|places?)"
    r"|the nearest (?:whole number|integer|(?P<step>10{0,9}))))?"
)
_PERCENTAGES = [
    re.compile(rf"% of {_B} is {_A}"),
    re.compile(rf"% is {_A} (?:out )?of {_B}"),
    re.compile(rf"{_A} is what % of {_B}"),
    re.compile(rf"{_A} (?:out )?of {_B} (?:as a|as|in) %"),
]


def answer(text: str, formats: Formats, topic: Topic | None) -> Computed | None:
    question = _QUESTION.fullmatch(text)
    if not question:
        return None
    that = topic.result if isinstance(topic, Conversion) else topic
    try:
        return _solve(question, formats, that if isinstance(that, Amount) else None)
    except NotArithmeticError:
        return None
    except NoResultError as problem:
        return Computed(formats.say(problem.args[0]))


def _solve(question: re.Match[str], formats: Formats, that: Amount | None) -> Computed:
    money = [_CURRENCY_WORDS.get(m.rstrip("s"), m) for m in _CURRENCY.findall(question["body"])]
    body = " ".join(_CURRENCY.sub("", question["body"]).split())
    body = re.sub(r"\b(?:it|this|the (?:result|answer))\b", "that", body)
    if not question["command"] and _is_name(body):
        raise NotArithmeticError

    if tip := _TIP.fullmatch(body):
        return _tip(tip["rate"], tip["bill"], _currency(money), formats)
    if rounding := _ROUNDING.fullmatch(body):
        result = replace(_rounded(rounding, that), currency=_currency(money))
        return Computed(formats.say("result", amount=formats.amount(result)), result)
    for pattern in _PERCENTAGES:
        if share := pattern.fullmatch(body):
            result = evaluate(f"100 * {share['a']} / {share['b']}".split(), that)
            return Computed(formats.say("percentage", amount=formats.amount(result)), result)

    symbols = _symbols(body)
    # "Minus 5" continues the last sum; "what is minus 5" does not.
    if that and re.match(r"[-+*/^]|mod", symbols) and not question["head"]:
        is_whole_sum = symbols.startswith("-") and _OPERATION.search(symbols)
        symbols = symbols if is_whole_sum else f"that {symbols}"
    if not _OPERATION.search(symbols) and not _is_division(symbols, bool(question["command"])):
        raise NotArithmeticError
    if that and that.currency and "that" in symbols:
        money.append(that.currency)
    result = evaluate(symbols.split(), that)
    # Dollars divided by dollars are a plain number.
    if len(money) == 1 or not re.search(r" [*/] ", symbols):
        result = replace(result, currency=_currency(money))
    return Computed(formats.say("result", amount=formats.amount(result)), result)


def _rounded(rounding: re.Match[str], that: Amount | None) -> Amount:
    """Halves go away from zero, as at school."""
    value = evaluate(_symbols(rounding["a"]).split(), that).value
    step = Fraction(int(rounding["step"] or 1), 10 ** int(rounding["places"] or 0))
    return Amount(int(value / step + Fraction(1 if value > 0 else -1, 2)) * step)


def _currency(mentioned: list[str]) -> str | None:
    if len(set(mentioned)) > 1:
        raise NotArithmeticError
    return mentioned[0] if mentioned else None


def _symbols(body: str) -> str:
    if listed := _LIST.fullmatch(body):
        items = re.findall(_OPERAND, listed["items"])
        body = (" * " if listed["verb"].startswith(("product", "multiply")) else " + ").join(items)
        if listed["verb"].startswith(("average", "mean")):
            body = f"( {body} ) / {len(items)}"
    for pattern, symbols in _VERBS:
        if verb := pattern.fullmatch(body):
            body = verb.expand(symbols)
            break
    for pattern, symbol in _OPERATORS:
        body = pattern.sub(symbol, body)
    return body


def _is_name(body: str) -> bool:
    """Whether it reads as a range, season, date or phone number: 7-11, 2023-24, 10/5/2026."""
    if pair := re.fullmatch(r"(\d+) ~ (\d+)", body):
        first, second = int(pair[1]), int(pair[2])
        return first <= second or (first > 1800 and second == first % 100 + 1)
    return bool(re.fullmatch(r"\d\d? ([-/]) \d\d? \1 \d{4}|(?:1 - )?\d{3} - \d{3} - \d{4}", body))


def _is_division(symbols: str, commanded: bool) -> bool:
    """Whether a lone fraction asks for its value. 100/8 does; 9/11, 24/7 and 50/50 do not."""
    pair = re.fullmatch(r"(\d+)/(\d+)", symbols)
    if not pair:
        return False
    top, bottom = int(pair[1]), int(pair[2])
    return commanded or (top > bottom and (top > 31 or top % bottom == 0))


def _tip(rate: str, bill: str, currency: str | None, formats: Formats) -> Computed:
    tip = replace(evaluate([rate, "%", "of", bill]), currency=currency)
    total = replace(evaluate([bill, "+", rate, "%"]), currency=currency)
    return Computed(formats.say("tip", tip=formats.amount(tip), total=formats.amount(total)), tip)
