"""Unit conversion. A unit is known by its CLDR id, such as "length-foot"."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

import pint

from pace.text.computed.formats import Formats
from pace.text.computed.numerals import NUMBER
from pace.text.computed.result import Amount, Computed, Conversion, Topic
from pace.text.data import load

_TABLE = load("computed/units")
_UNITS = {name: f"{kind}-{name}" for kind, names in _TABLE["kinds"].items() for name in names}
_DEGREES = "temperature-generic"
_OTHER_SCALE = {
    "temperature-celsius": "temperature-fahrenheit",
    "temperature-fahrenheit": "temperature-celsius",
}

_QUESTIONS = [
    re.compile(pattern)
    for pattern in (
        r"(?:how many|(?:what is )?the (?:total )?(?:number|amount) of) (?P<target>.+?)"
        r" (?:(?:are|is)(?: there)?(?: in| equal to| equivalent to)?|there are in|in|to"
        r"|makes?(?: up)?|equals?|go into) (?P<source>.+)",
        r"(?P<source>.+) (?:is|are|equals|is equal to) how many (?P<target>.+)",
        r"(?:convert|change|what(?: is| are)?|how (?:much|long|far|fast|hot|many) (?:is|are))? ?"
        r"(?P<source>.+?) (?:converted )?(?:to|into|in|as) (?!(?:in|to) )(?P<target>.+?)(?: is)?",
    )
]
_PART = re.compile(
    rf"(?P<sign>- |minus |negative )?(?P<number>{NUMBER}|an?) (?:of )?(?:an? )?"
    r"(?P<unit>(?:[a-z°/²³]+|2nd)(?: (?!and\b)(?:[a-z°/²³]+|2nd\b))*)"
    r"(?P<half> and 1/2$)?(?: and | |$)"
)


def answer(text: str, formats: Formats, topic: Topic | None) -> Computed | None:
    last = topic if isinstance(topic, Conversion) else None
    for pattern in _QUESTIONS:
        question = pattern.fullmatch(text)
        if not question or not (target := _unit(question["target"], formats)):
            continue
        if last and question["source"] in ("that", "it", "this"):
            return _convert(last.amount, last.source, target, formats)
        if measure := _measure(question["source"], formats):
            return _convert(*measure, target, formats)
    if last and (target := _unit(re.sub(r"^(?:in|to) ", "", text), formats)):
        return _convert(last.amount, last.source, target, formats)
    if last and (measure := _measure(text, formats)) and _kind(measure[1]) == _kind(last.target):
        return _convert(*measure, last.target, formats)
    return None


def _convert(amount: Amount, source: str, target: str, formats: Formats) -> Computed | None:
    if source == _DEGREES:
        source = _OTHER_SCALE.get(target, _DEGREES)
    # Beside a volume, an ounce is a fluid ounce.
    if {_kind(source), _kind(target)} == {"mass", "volume"}:
        fluid = _unit("fluid ounce", formats)
        source, target = (fluid if fluid and u == "mass-ounce" else u for u in (source, target))
    if source == target or _DEGREES in (source, target):
        return None
    if _kind(source) != _kind(target):
        names = {"source": formats.unit_name(source), "target": formats.unit_name(target)}
        return Computed(formats.say("incompatible", **names))
    varies = (_name(source) in _TABLE["calendar"]) != (_name(target) in _TABLE["calendar"])
    result = Amount(_value_in(amount.value, source, target), amount.exact and not varies)
    reply = formats.say("result", amount=formats.amount(result, target))
    return Computed(reply, Conversion(amount, source, target, result))


def _measure(text: str, formats: Formats) -> tuple[Amount, str] | None:
    """An amount and its unit, from "2 cups", "an hour and 1/2" or "5 feet 10 inches"."""
    part = _PART.match(text)
    unit = _unit(part["unit"], formats) if part else None
    if not part or not unit:
        return None
    value = Fraction(1 if part["number"].isalpha() else part["number"])
    amount = Amount(value + Fraction(1, 2) if part["half"] else value)
    if part.end() == len(text):
        return replace(amount, value=-amount.value if part["sign"] else amount.value), unit
    rest = _measure(text[part.end() :], formats)
    if not rest or part["sign"] or _kind(unit) == "temperature" or _kind(rest[1]) != _kind(unit):
        return None
    return Amount(amount.value + _value_in(rest[0].value, rest[1], unit)), unit


def _unit(text: str, formats: Formats) -> str | None:
    text = re.sub(r"^(\w+) (?:²|squared)$", r"square \1", text)
    text = re.sub(r"^(\w+) (?:³|cubed)$", r"cubic \1", text)
    text, degrees = re.subn(r"^(?:degrees?|°)(?: |$)", "", text)
    if degrees and not text:
        return _DEGREES
    name = " ".join(map(_spelling, text.split())).replace(" ", "-")
    territory = formats.locale.territory or ("US" if formats.locale.language == "en" else "")
    if name == "metric-ton" or (name == "ton" and territory != "US"):
        return _UNITS["tonne"]
    if name.startswith("us-"):
        return _UNITS.get(name.removeprefix("us-"))
    if name.startswith("imperial-"):
        return _UNITS.get(f"{name.removeprefix('imperial-')}-imperial")
    if territory in _TABLE["imperial_territories"] and f"{name}-imperial" in _UNITS:
        name += "-imperial"
    return _UNITS.get(name)


def _spelling(word: str) -> str:
    spellings: dict[str, str] = _TABLE["words"]
    if word not in spellings and word not in ("celsius", "us"):
        word = word.removesuffix("s")
    return spellings.get(word) or word.replace("metre", "meter").replace("litre", "liter")


def _kind(unit: str) -> str:
    return unit.partition("-")[0]


def _name(unit: str) -> str:
    return unit.partition("-")[2]


def _value_in(value: Fraction, source: str, target: str) -> Fraction:
    old, new = (_TABLE["pint"].get(n, n.replace("-", " ")) for n in map(_name, (source, target)))
    return Fraction(_registry().Quantity(value, old).to(new).magnitude)


@cache
def _registry() -> "pint.UnitRegistry[Any]":
    registry: pint.UnitRegistry[Any] = pint.UnitRegistry(non_int_type=Fraction)
    for definition in _TABLE["definitions"]:
        registry.define(definition)
    return registry
