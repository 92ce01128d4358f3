"""The time zones of a city, region or country."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from pace.text.computed.wording import fold
from pace.text.data import load

_WITH_ARTICLE = re.compile(r"^United |(?:Islands|Republic|Netherlands|Philippines|Bahamas)$")


@dataclass(frozen=True)
class Place:
    name: str
    zones: frozenset[str]


def find_place(text: str, language: str) -> Place | None:
    places = _places(language)
    text = re.sub(r"^the | (?:standard |daylight )?time(?: ?zone)?$", "", text)
    if place := places.get(_key(text)):
        return place
    # "Paris France" is Paris; "Paris Texas" is not.
    words = text.split()
    for cut in range(1, len(words)):
        city, region = (places.get("".join(part)) for part in (words[:cut], words[cut:]))
        if city and region and city.zones <= region.zones:
            return city
    return None


@cache
def _places(language: str) -> dict[str, Place]:
    """Every place by its English name and by its name in `language`."""
    table = load("computed/places")
    listed = defaultdict(list)
    for zone, names in table["zones"].items():
        for name in names:
            listed[name].append(zone)

    known = [(name, name, zones) for name, zones in listed.items()]
    english, own = Locale("en"), Locale(language)
    for territory, zones in get_global("territory_zones").items():
        if territory in ("001", "ZZ", "AQ"):  # the world, nowhere, and the polar stations
            continue
        name = english.territories[territory]
        known.append((name, own.territories[territory], listed.get(name, zones)))
        # Zones of three parts are small towns that share their names with larger ones.
        known += [(_city(z, english), _city(z, own), [z]) for z in zones if z.count("/") == 1]

    installed = available_timezones()
    ambiguous = {_key(name) for name in table["ambiguous"]}
    places = {}
    for name, own_name, zones in known:
        if installed.issuperset(zones) and _key(name) not in ambiguous:
            article = "the " if language == "en" and _WITH_ARTICLE.search(name) else ""
            places[_key(name)] = places[_key(own_name)] = Place(
                article + own_name, frozenset(zones)
            )
    aliases = {_key(alias): _key(name) for alias, name in table["aliases"].items()}
    return places | {alias: places[name] for alias, name in aliases.items() if name in places}


def _city(zone: str, locale: Locale) -> str:
    return str(locale.time_zones.get(zone, {}).get("city") or zone.split("/")[1].replace("_", " "))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name.replace("&", "and")))
