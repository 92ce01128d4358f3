"""Answers that quote a window. A quotation may miss the point, but it is never made up."""

import re

from pace.agent.seeing.wording import Wording
from pace.core.elements import Role, Source, Window
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.screen.element_map import ScreenMap
from pace.screen.faults import find_errors
from pace.screen.labels import plain_words, spoken_label
from pace.screen.passages import Passage, best_matches, content, sentences

_GLIMPSE = 45  # words of a window, in an overview
_LONGEST_QUOTE = 50
_MOST_QUOTES = 3
_FEWEST_WORDS = 5
_SHORTEST_PARAGRAPH = 12
_BYLINE = re.compile(r"(By|From|Author|Sender|Written|Posted|Published|Sent)\b:? (by |on )?[A-Z\d]")


def read(question: ScreenQuestion, screen: ScreenMap, window: Window, say: Wording) -> str | None:
    """None if the window does not hold the answer, or if no quotation would be one."""
    match question.topic:
        case Topic.OVERVIEW:
            return _overview(screen, window, say)
        case Topic.APP:
            return _place(window, say)
        case Topic.TEXT:
            return say.quote(each.text for each in content(window))
        case Topic.PICTURE_TEXT:
            return say.quote(each.label for each in window.elements if each.source is Source.OCR)
        case Topic.HEADLINE:
            headings = [each.text for each in _main(window)[:1] if each.is_heading]
            return say.says(headings or [own_title(window)])
        case Topic.BYLINE:
            return say.says(
                [e.text for e in content(window) if _BYLINE.match(e.text)][:2], _LONGEST_QUOTE
            )
        case Topic.FIRST_PARAGRAPH:
            lines = [each.text for each in _main(window)]
            paragraphs = [each for each in lines if len(each.split()) >= _SHORTEST_PARAGRAPH]
            return say.quote((paragraphs or lines)[:1])
        case Topic.FIRST_LINE:
            return say.quote(each.text for each in content(window)[:1])
        case Topic.LAST_LINE:
            return say.quote(each.text for each in content(window)[-1:])
        case Topic.SELECTION:
            return say.quote(window.selection.splitlines())
        case Topic.ERROR:
            errors = find_errors(screen, window)
            text = say.quote(errors.lines)
            return text and say("in_red" if errors.are_only_red else "it_says", text=text)
        case Topic.CONTROLS:
            return _controls(window, question.kind, say)
        case Topic.DETAIL:
            return say.says(_detail(window, question.subject), _LONGEST_QUOTE)
    return None


def is_wordless(window: Window | None) -> bool:
    return not window or sum(len(each.text.split()) for each in content(window)) < _FEWEST_WORDS


def own_title(window: Window) -> str:
    """The title without the app's name at its end, or the folder of its file."""
    head, dash, tail = window.title.replace(" — ", " - ").rpartition(" - ")
    title = head if dash and window.app.casefold() in tail.casefold() else window.title
    if title.lstrip("*").startswith(("/", "~/")):
        title = title.rpartition("/")[2]
    return "" if title.casefold() == window.app.casefold() else title.strip("* ")


def name(window: Window) -> str:
    return window.app or window.title


def _overview(screen: ScreenMap, window: Window, say: Wording) -> str:
    text = say.says((each.text for each in _main(window)), _GLIMPSE)
    seen = say.quote((e.label for e in window.elements if e.source is Source.VISION), _GLIMPSE)
    others = say.names(name(each) for each in screen.windows if each.id != window.id)
    said = [
        _place(window, say),
        text,
        seen and say("it_shows", text=seen),
        _controls(window, Role.BUTTON, say) if window.is_dialog or not (text or seen) else None,
        others and say("also_open", names=others),
    ]
    return "\n".join(filter(None, said))


def _main(window: Window) -> list[Passage]:
    """What comes before a page's largest heading is its navigation."""
    lines = content(window)
    boxes = {at: each.elements[0].box for at, each in enumerate(lines) if each.is_heading}
    heights = {at: box.height for at, box in boxes.items() if box}
    return lines[max(heights, key=heights.__getitem__, default=0) :]


def _place(window: Window, say: Wording) -> str:
    title = own_title(window)
    if not (window.app and title):
        return say("in_app", app=name(window)) if name(window) else say("desktop")
    key = "in_dialog" if window.is_dialog else "in_window"
    return say(key, app=window.app, title=title.rstrip("."))


def _controls(window: Window, kind: Role | None, say: Wording) -> str | None:
    chosen = (e for e in window.elements if e.role is kind or (not kind and e.role.pressable))
    names = say.names(spoken_label(each.label) for each in chosen)
    return say(f"list_{kind or 'control'}", names=names) if names else None


def _detail(window: Window, subject: str) -> list[str]:
    lines = sentences(window)
    matches = best_matches(subject, [each.text for each in lines])
    hits = [at for at in matches if lines[at].is_content]
    quoted: list[str] = []
    for at in hits if len(hits) <= _MOST_QUOTES else ():
        # A heading, or a line that says no more than the question did, is the caption of the next.
        is_bare = len(plain_words(lines[at].text)) <= len(plain_words(subject))
        quoted += [each.text for each in lines[at : at + 1 + (is_bare or lines[at].is_heading)]]
    return list(dict.fromkeys(quoted))
