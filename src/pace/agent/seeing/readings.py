"""Answers that quote a window. A quotation may miss the point, but it is never made up."""

from collections.abc import Callable, Iterable
from datetime import datetime

from babel.lists import format_list

from pace.core.elements import Role, Source, Window
from pace.core.phrases import Phrases
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.screen.element_map import ScreenMap
from pace.screen.entities import Kind, find_entities
from pace.screen.faults import find_errors
from pace.screen.labels import plain_words, spoken_label
from pace.screen.passages import Passage, as_text, best_matches, content, passages, sentences

_GLIMPSE = 45  # words of a window, in an overview
_LONGEST_READING = 600  # words, or about four minutes
_LONGEST_QUOTE = 50
_LONGEST_LIST = 12
_MOST_QUOTES = 3
_LONGEST_CAPTION = 5  # words
_ENTITIES = {Topic(kind): kind for kind in Kind}


class Readings:
    def __init__(self, locale: str, now: Callable[[], datetime]) -> None:
        self._locale = locale
        self._now = now
        self._say = Phrases(__package__, locale.partition("_")[0])

    def answer(self, question: ScreenQuestion, screen: ScreenMap, window: Window) -> str | None:
        """None if the window does not hold the answer, or if no quotation would be one."""
        match question.topic:
            case Topic.OVERVIEW:
                return self._overview(screen, window)
            case Topic.APP:
                return self._place(window)
            case Topic.WINDOWS:
                return self._say("windows", names=self._list(map(_name, screen.front_first)))
            case Topic.TEXT:
                return self._quote((each.text for each in content(window)), _LONGEST_READING)
            case Topic.SELECTION:
                return self._quote(window.selection.splitlines(), _LONGEST_READING)
            case Topic.ERROR:
                errors = self._quote(find_errors(screen, window), _LONGEST_READING)
                return errors and self._say("it_says", text=errors)
            case Topic.CONTROLS:
                return self._controls(window, question.kind)
            case Topic.DETAIL:
                return self._detail(window, question.subject)
        kind = _ENTITIES.get(question.topic)
        return self._entities(window, kind, question.subject) if kind else None

    def _overview(self, screen: ScreenMap, window: Window) -> str:
        said = [self._place(window)]
        lines = content(window)
        # What comes before a page's first heading is its navigation.
        headings = (at for at, each in enumerate(lines) if each.elements[0].role is Role.HEADING)
        if text := self._quote((each.text for each in lines[next(headings, 0) :]), _GLIMPSE):
            said.append(self._say("it_says", text=text))
        seen = [each.label for each in window.elements if each.source is Source.VISION]
        if shown := self._quote(seen, _GLIMPSE):
            said.append(self._say("it_shows", text=shown))
        if window.is_dialog or not (text or shown):
            said.append(self._controls(window, Role.BUTTON) or "")
        if others := self._list(_name(each) for each in screen.windows if each is not window):
            said.append(self._say("also_open", names=others))
        return "\n".join(said)

    def _place(self, window: Window) -> str:
        title = own_title(window)
        if not (window.app and title):
            return self._say("in_app", app=_name(window)) if _name(window) else self._say("desktop")
        key = "in_dialog" if window.is_dialog else "in_window"
        return self._say(key, app=window.app, title=title.rstrip("."))

    def _controls(self, window: Window, kind: Role | None) -> str | None:
        chosen = (e for e in window.elements if e.role is kind or (not kind and e.role.pressable))
        names = self._list(spoken_label(each.label) for each in chosen)
        return self._say(f"list_{kind or 'control'}", names=names) if names else None

    def _detail(self, window: Window, subject: str) -> str | None:
        lines = sentences(window)
        hits = [at for at in best_matches(subject, lines) if lines[at].is_content]
        quoted: list[str] = []
        for at in hits[:_MOST_QUOTES]:
            # A line that says no more than the question did is the caption of the next.
            is_caption = len(plain_words(lines[at].text)) <= len(plain_words(subject))
            quoted += [each.text for each in lines[at : at + 1 + is_caption]]
        text = self._quote(dict.fromkeys(quoted), _LONGEST_QUOTE)
        return self._say("it_says", text=text) if text and len(hits) <= _MOST_QUOTES else None

    def _entities(self, window: Window, kind: Kind, subject: str) -> str | None:
        lines = passages(window)
        text = as_text(lines)
        captioned: dict[str, Passage] = {}
        for entity in find_entities(text, self._locale, self._now(), [kind]):
            at = text.count("\n", 0, entity.start)
            before = text[: entity.start].rpartition("\n")[2].strip(" \t:")
            caption = before or (lines[at - 1].text if at else "")
            shown = ", ".join(part.strip(", ") for part in entity.text.splitlines())
            captioned.setdefault(entity.value, Passage((caption, shown), (), True))
        found = list(captioned.values())
        meant = [found[at] for at in best_matches(subject, found)]
        # One that may not be the one meant is given with its caption, for the user to judge.
        if len(found := meant or found) == 1 and (meant or not subject):
            return self._say(f"one_{kind}", value=found[0].cells[1])
        listed = self._quote(map(_with_caption, found[:_LONGEST_LIST]), _LONGEST_READING)
        return listed and self._say("some_entities", count=len(found), text=listed)

    def _quote(self, lines: Iterable[str], most_words: int) -> str | None:
        """Whole lines, as far as they fit."""
        quoted: list[str] = []
        left = most_words
        for words in filter(None, map(str.split, lines)):
            if len(words) > left:
                if left > most_words / 2:
                    quoted.append(" ".join(words[:left]) + "…")
                if most_words == _LONGEST_READING:
                    quoted.append(self._say("there_is_more"))
                break
            quoted.append(" ".join(words))
            left -= len(words)
        return "\n".join(quoted) or None

    def _list(self, names: Iterable[str]) -> str:
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > _LONGEST_LIST + 1:
            distinct[_LONGEST_LIST:] = [self._say("more", count=len(distinct) - _LONGEST_LIST)]
        return format_list(distinct, locale=self._locale)


def is_wordless(window: Window | None) -> bool:
    return not window or sum(len(each.text.split()) for each in content(window)) < _LONGEST_CAPTION


def own_title(window: Window) -> str:
    """The title without the app's name at its end, or the folder of its file."""
    head, dash, tail = window.title.replace(" — ", " - ").rpartition(" - ")
    title = head if dash and window.app.casefold() in tail.casefold() else window.title
    if title.lstrip("*").startswith(("/", "~/")):
        title = title.rpartition("/")[2]
    return "" if title.casefold() == window.app.casefold() else title.strip("* ")


def _name(window: Window) -> str:
    return window.app or window.title


def _with_caption(entity: Passage) -> str:
    caption, shown = entity.cells
    words = caption.split()[-_LONGEST_CAPTION:]
    return f"{' '.join(words).rstrip(':.')}: {shown}" if words else shown
