"""Answers that are an entity: a phone number, an email, a link, a date or an address."""

from dataclasses import dataclass
from datetime import datetime

from pace.agent.seeing.wording import LONGEST_LIST, Wording
from pace.core.elements import Window
from pace.screen.entities import Kind, find_entities
from pace.screen.passages import as_text, best_matches, passages

_LONGEST_CAPTION = 5  # words


@dataclass(frozen=True)
class _Sighting:
    heading: str
    caption: str
    shown: str


def read_entities(
    window: Window, kind: Kind, subject: str, say: Wording, now: datetime
) -> str | None:
    found = _sightings(window, kind, say.locale, now)
    meant = best_matches(subject, [each.caption for each in found]) or best_matches(
        subject, [f"{each.heading} {each.caption} {each.shown}" for each in found]
    )
    found = [found[at] for at in meant] or found
    if len(found) == 1 and (meant or not subject):
        return say(f"one_{kind}", value=found[0].shown)
    # One that may not be the one meant is given with its caption, for the user to judge.
    captions = [each.caption for each in found]
    lines = (_captioned(each, captions.count(each.caption) > 1) for each in found[:LONGEST_LIST])
    listed = say.quote(lines)
    return listed and say("some_entities", count=len(found), text=listed)


def _sightings(window: Window, kind: Kind, locale: str, now: datetime) -> list[_Sighting]:
    lines = passages(window)
    text = as_text(lines)
    found: dict[str, _Sighting] = {}
    at = last_end = 0
    for entity in find_entities(text, locale, now, [kind]):
        gap = text[last_end : entity.start].split("\n")
        at += len(gap) - 1
        above = gap[-2] if len(gap) > 1 else ""
        caption = gap[-1].strip(" \t:,") or above.strip(" \t:,")
        heading = next((each.text for each in reversed(lines[:at]) if each.is_heading), "")
        shown = ", ".join(part.strip(", ") for part in entity.text.splitlines())
        found.setdefault(entity.value, _Sighting(heading, caption, shown))
        at, last_end = at + entity.text.count("\n"), entity.end
    return list(found.values())


def _captioned(sighting: _Sighting, needs_heading: bool) -> str:
    caption = " ".join(sighting.caption.split()[-_LONGEST_CAPTION:]).rstrip(".")
    about = ", ".join(dict.fromkeys(filter(None, [sighting.heading * needs_heading, caption])))
    return f"{about}: {sighting.shown}" if about else sighting.shown
