"""From a request to its calls: politeness, chains, repeat counts and "again"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from pace.core.actions import HIDDEN, ToolCall
from pace.language.grammar.amounts import whole_number
from pace.language.grammar.calls import Command, best
from pace.language.grammar.graph import graph
from pace.language.grammar.slots import Context, typed
from pace.language.grammar.walk import Walk
from pace.language.utterance import Utterance

MOST_REPEATS = 20  # and the most calls in one request
LONGEST_COMMAND = 300  # characters; only text to be typed may run on past them
TIMER_WITHOUT_LENGTH = ToolCall("set_timer")

_REPEATABLE = frozenset(
    {"press", "scroll", "shortcut", "undo", "scratch_that", "media", "again"}
    | {"press_keys", "change_volume", "change_brightness"}
)

Own = Callable[[Utterance, Context], Command | None]  # looks among the user's phrases


class Grammar:
    def __init__(self, language: str) -> None:
        self._language = language
        self._graph = graph(language)

    def match(
        self, text: str, context: Context | None = None, own: Own = lambda *_: None
    ) -> Command | None:
        """What the whole of `text` asks for, if every part of it is a command."""
        context = context or Context()
        said = replace(Utterance.parse(text[:LONGEST_COMMAND], self._language), source=text)
        for start in range(len(said) - len(said.skip("lead_in")) + 1):
            if found := own(said[start:], context):  # "good morning" is no mere politeness here
                return found
        if context.dictating and said.has("addressed"):
            return self.match(text, replace(context, dictating=False), own)
        if said.has("literal") and (words := typed(said, 1, len(said))):
            # "Literally everyone came" is a sentence, so only a command is escaped.
            is_command = not said[1:].has("literal") and self.match(words, context)
            call = ToolCall("type", {"text": words, "literally": True})
            return Command((call,), typed_from=said.words[0].end) if is_command else None

        @cache
        def chain(start: int) -> Command | None:
            rest = said[start:] if context.dictating else said[start:].request
            skipped = said.words.index(rest.words[0]) if rest else 0
            whole = own(rest, context)
            for end, resume in () if whole else _joints(rest):
                first = self._part(rest[:end], context, own, is_last=False)
                second = first and chain(skipped + resume)
                if first and second and not _is_one_name(first, rest, end, resume, context):
                    return first + second
            return self._part(rest, context, own, is_last=True)

        found = chain(0)
        if found and len(text) > LONGEST_COMMAND and not (found.typed_from and found.ends_freely):
            return None
        if found and len(found.calls) > MOST_REPEATS:
            return Command(problem="too_many")
        return found

    def _part(self, said: Utterance, context: Context, own: Own, is_last: bool) -> Command | None:
        said = said if context.dictating else said.request
        if not said:
            return None
        if found := own(said, context):
            return found
        for end, times in _counts(said):
            once = self._single(said[:end], context, is_last=False)
            if once and once.calls[0].tool in _REPEATABLE:
                return _repeated(once.calls[0], times, context)
        once = self._single(said, context, is_last)
        is_again = once and once.calls[0].tool == "again"
        return _again(context) if is_again else once

    def _single(self, said: Utterance, context: Context, is_last: bool) -> Command | None:
        found = best(Walk(said.plain.split()).readings(self._graph), said, context, is_last)
        if found and found.calls[0].tool == "timer_length":
            is_asked = context.last == (TIMER_WITHOUT_LENGTH,)
            return Command((replace(found.calls[0], tool="set_timer"),)) if is_asked else None
        return found


def _joints(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where one command may end, and the next begin."""
    links = dict(said.find("link"))
    for at, word in enumerate(said.words):
        if at and (at in links or word.after_pause):
            yield at, links.get(at, at)


def _is_one_name(first: Command, said: Utterance, end: int, resume: int, context: Context) -> bool:
    """Whether what follows is the rest of a label, as in "click Copy and Paste"."""
    if not first.ends_freely or said[end:resume].has("firm_link"):
        return False
    is_shown = any(context.shows(said[start:].as_said) for start in range(1, end))
    return is_shown or (first.calls[-1].tool == "press" and len(said) - resume == 1)


def _counts(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where a closing "three times" may start, and its number. "F 5 two times" has two ways."""
    for word, count in (("twice", 2), ("thrice", 3)):
        if len(said) > 1 and said[-1:].has(word):
            yield len(said) - 1, count
    for start, _ in said.find("times"):
        for size in (2, 1):
            if start > size and (times := whole_number(said[start - size : start])):
                yield start - size, times


def _repeated(call: ToolCall, times: int, context: Context) -> Command:
    if times > MOST_REPEATS:
        return Command(problem="too_many")
    if call.tool == "press_keys":
        return Command((ToolCall(call.tool, {**call.arguments, "times": times}),))
    once = _again(context) if call.tool == "again" else Command((call,))
    return replace(once, calls=once.calls * times)


def _again(context: Context) -> Command:
    is_lost = any(HIDDEN in call.arguments.values() for call in context.last)
    return (
        Command(context.last) if context.last and not is_lost else Command(problem="nothing_done")
    )
