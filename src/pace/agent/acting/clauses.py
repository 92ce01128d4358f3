"""A request as one clause a step: a small model loses its way in more."""

import re
from collections.abc import Iterable, Iterator

from pace.agent.acting.naming import is_switch
from pace.agent.acting.sight import Sight
from pace.agent.acting.wording import QUOTED, Wording

_PAUSE = re.compile(r"[,;](?=\s)|(?<=\w{3})[.?!](?=\s)")  # not "Dr. Lee"


def clauses(request: str, sight: Sight, words: Wording) -> list[str]:
    splitter = _Splitter(sight, words)
    sequels = words["sequel"].finditer(_unquoted(request))
    sentences = (request[part] for part in _between(sequels))
    return [step for sentence in sentences for step in splitter.steps(sentence)]


class _Splitter:
    def __init__(self, sight: Sight, words: Wording) -> None:
        self._words = words
        controls = (*sight.elements, *sight.options)
        self._labels = " | ".join(each.label for each in controls).casefold()
        self._names = [gist for each in controls if (gist := words.gist(each.label))]
        self._switches = [words.stems(each.label) for each in controls if is_switch(each)]

    def steps(self, sentence: str) -> list[str]:
        words = self._words
        steps: list[str] = []
        start = end = 0
        for part in _between(self._joints(sentence)):
            if not (step := words.bare(sentence[part])):
                continue
            joint, end = (
                sentence[end : sentence.index(step, part.start)],
                part.stop or len(sentence),
            )
            ban = words["forbids"].match(steps[-1]) if steps else None
            if ban and not (words.has("ends_ban", joint) or "." in joint):
                step = f"{ban[0]} {step}"  # "don't save, send or delete it"
            elif steps and (words.has("nor", joint) or not self._has_verb(step)):
                if self._is_more_text(steps[-1], step, bool(_PAUSE.match(joint))):
                    steps[-1] = words.bare(sentence[start:end])
                    continue
                if switch := words["last_switch"].search(step):
                    steps[-1] += "" if words.has("last_switch", steps[-1]) else f" {switch[0]}"
                step = self._shared_verb(steps[-1], step, joint) + step
            steps.append(step)
            start = part.start
        return steps

    def _joints(self, sentence: str) -> Iterator[re.Match[str]]:
        """Not those inside a label on the screen: "terms and conditions"."""
        words = self._words
        patterns = [_PAUSE, words["joint"], *[words["nor"]] * words.has("off", sentence)]
        for joint in (found for each in patterns for found in each.finditer(_unquoted(sentence))):
            before = re.search(r"\w*\s*$", sentence[: joint.start()])
            after = re.match(r"\s*\w*", sentence[joint.end() :])
            if (
                before
                and after
                and (before[0] + joint[0] + after[0]).casefold() not in self._labels
            ):
                yield joint

    def _has_verb(self, step: str) -> bool:
        words = self._words
        is_deed = any(words.vocabulary["deeds"].opening(words.vocabulary.words(step)))
        is_label = any(words.stems(step) <= each for each in self._switches)  # "email alerts"
        return bool(words.opening(step, "head", "forbids")) or (is_deed and not is_label)

    def _is_more_text(self, last: str, step: str, after_pause: bool) -> bool:
        """As in "write salt and pepper in the notes", or "set the notes to salt and pepper"."""
        words = self._words
        if not self._names_control(last):
            return words.has("writes", last)
        is_own_step = after_pause or self._names_control(step) or words.has("becomes", step)
        return words.has("becomes", last) and not is_own_step

    def _shared_verb(self, last: str, step: str, joint: str) -> str:
        """The first word of "untick the toolbar and the menu"."""
        words = self._words
        if ban := words["forbids"].search(last):
            return f"{ban[0]} "
        verb = words.opening(last, "head")
        is_noun = words.vocabulary.words(step)[:1] in words.vocabulary["articles"]
        is_other = words.has("off", verb) and words.has("into", step) and not is_noun
        if words.has("nor", joint) and not words.has("off", verb):
            return f"{joint.strip(' ,')} "  # a choice, which is not Pace's to make
        return "" if is_other and not words.has("nor", joint) else verb

    def _names_control(self, text: str) -> bool:
        said = self._words.gist(text)
        return any(2 * len(said & name) >= len(name) for name in self._names)


def _unquoted(text: str) -> str:
    return QUOTED.sub(lambda quote: "_" * len(quote[0]), text)


def _between(cuts: Iterable[re.Match[str]]) -> Iterator[slice]:
    start = 0
    for cut, end in sorted(each.span() for each in cuts):
        yield slice(start, cut)
        start = max(start, end)
    yield slice(start, None)
