"""A request as one clause a step: a small model loses its way in more."""

import re
from collections.abc import Callable, Iterator, Sequence

from pace.agent.acting.wording import QUOTED, Wording

_PAUSE = re.compile(r"[,;](?=\s)|(?<=\w{3})[.?!](?=\s)")  # not "Dr. Lee"


def clauses(request: str, labels: Sequence[str], words: Wording) -> list[str]:
    """`labels` are those on the screen: "terms and conditions" is one thing if a label says so."""
    names = [stems for label in labels if (stems := words.gist(label))]

    def names_control(text: str) -> bool:
        said = words.gist(text)
        return any(2 * len(said & name) >= len(name) for name in names)

    found: list[str] = []
    for sentence in _between(request, [words["sequel"]], lambda _: True):
        found += _steps(sentence, " | ".join(labels).casefold(), names_control, words)
    return found


def _steps(
    sentence: str, labels: str, names_control: Callable[[str], bool], words: Wording
) -> list[str]:
    def is_joint(joint: re.Match[str]) -> bool:
        before, after = sentence[: joint.start()].split(), sentence[joint.end() :].split()
        return " ".join([*before[-1:], *joint[0].split(), *after[:1]]).casefold() not in labels

    steps: list[str] = []
    start = end = 0
    for piece in _between(sentence, [_PAUSE, words["joint"]], is_joint):
        at = sentence.index(piece, end)
        end = at + len(piece)
        if not (step := words.bare(piece)):
            continue
        if steps and not _has_verb(step, words):
            is_text = words.has("writes", steps[-1]) or words.has("becomes", steps[-1])
            if is_text and not (names_control(steps[-1]) and names_control(step)):
                steps[-1] = words.bare(sentence[start:end])  # "write salt and pepper in the notes"
                continue
            if not words.has("into", step) and (switch := words["last_switch"].search(step)):
                steps[-1] += "" if words.has("last_switch", steps[-1]) else f" {switch[0]}"
            step = _verb(steps[-1], words) + step  # "untick the toolbar and the menu"
        steps.append(step)
        start = at
    return steps


def _has_verb(step: str, words: Wording) -> bool:
    said = words.vocabulary.words(step)
    return bool(_verb(step, words)) or any(words.vocabulary["deeds"].opening(said))


def _verb(step: str, words: Wording) -> str:
    """The words before its object. After a ban they include its verb, whatever that is."""
    if ban := words["forbids"].search(step):
        return f"{ban[0]} "
    return words.opening(step, "frame")


def _between(
    text: str, patterns: Sequence[re.Pattern[str]], counts: Callable[[re.Match[str]], bool]
) -> Iterator[str]:
    unquoted = QUOTED.sub(lambda quote: "_" * len(quote[0]), text)
    cuts = (found.span() for each in patterns for found in each.finditer(unquoted) if counts(found))
    start = 0
    for cut, end in sorted(cuts):
        yield text[start:cut]
        start = max(start, end)
    yield text[start:]
