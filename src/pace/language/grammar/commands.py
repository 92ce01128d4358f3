"""From a request to its calls: politeness, chains and repeat counts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from pace.core.actions import ToolCall
from pace.language.grammar.amounts import whole_number
from pace.language.grammar.calls import Command, best
from pace.language.grammar.context import Context
from pace.language.grammar.follow_ups import resolved
from pace.language.grammar.graph import graph
from pace.language.grammar.slots import typed
from pace.language.grammar.walk import Walk
from pace.language.utterance import Utterance

MOST_REPEATS = 20  # and the most calls in one request
LONGEST_COMMAND = 300  # characters; only text to be typed may run on past them

_REPEATABLE = frozenset(
    {"press", "scroll", "shortcut", "undo", "scratch_that", "media", "again"}
    | {"press_keys", "type", "change_volume", "change_brightness"}
)
_LONGEST_PADDED = 16  # words; the ways through padding grow fast
_TOO_MANY = Command(problem="too_many")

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
        found = self._parse(text, context, own)
        found = found and resolved(found, context)
        return _TOO_MANY if found and len(found.calls) > MOST_REPEATS else found

    def _parse(self, text: str, context: Context, own: Own) -> Command | None:
        said = replace(Utterance.parse(text[:LONGEST_COMMAND], self._language), source=text)
        if context.dictating and said.has("addressed"):
            context = replace(context, dictating=False)
        if said.has("may_be_opposite") and not context.dictating:
            return Command(problem="again")
        words = said.has("literal") and not said[1:].has("literal") and typed(said, 1, len(said))
        if words and self._parse(words, context, own):  # "Literally everyone came" is a sentence
            call = ToolCall("type", {"text": words, "literally": True})
            return Command((call,), typed_from=said.words[0].end)
        found = self._chain(said, context, own)
        runs_on = found and found.typed_from and found.ends_freely
        return found if runs_on or len(text) <= LONGEST_COMMAND else None

    def _chain(self, said: Utterance, context: Context, own: Own) -> Command | None:
        @cache
        def chain(start: int) -> Command | None:
            if found := _own(said[start:], context, own):
                return found
            rest = _request(said[start:], context)
            whole = self._part(rest, context, own, is_last=True)
            if whole and whole.is_fixed:  # "press control, shift, tab" is one command
                return whole
            for end, resume in _joints(rest):
                first = self._part(rest[:end], context, own, is_last=False)
                second = first and chain(said.words.index(rest.words[0], start) + resume)
                if not (first and second) or _is_one_name(first, rest, end, resume, context):
                    continue
                if all(call.tool != "timer_length" for call in second.calls):
                    return first + second
            return whole

        return chain(0)

    def _part(self, said: Utterance, context: Context, own: Own, is_last: bool) -> Command | None:
        def single(words: Utterance, is_last: bool) -> Command | None:
            walk = Walk(words.plain.split(), _padding(words))
            return best(walk.readings(self._graph), words, context, is_last)

        said = _request(said, context)
        if not said:
            return None
        if found := own(said, context):
            return found
        for end, times in _counts(said):
            once = single(said[:end], is_last=False)
            if once and len(once.calls) == 1 and once.calls[0].tool in _REPEATABLE:
                return replace(_repeated(once.calls[0], times), is_fixed=once.is_fixed)
        return single(said, is_last)


def _request(said: Utterance, context: Context) -> Utterance:
    """While dictating, "can you undo that" is part of the text."""
    return said if context.dictating else said.request


def _own(said: Utterance, context: Context, own: Own) -> Command | None:
    """A phrase of the user's may itself look like politeness, as "good morning" does."""
    lead_in = len(said) - len(said.skip("lead_in"))
    ends = dict.fromkeys((len(said), lead_in + len(said.request)))
    found = (own(said[start:end], context) for start in range(lead_in + 1) for end in ends)
    return next(filter(None, found), None)


def _padding(said: Utterance) -> dict[int, list[int]]:
    if len(said) > _LONGEST_PADDED or not said.has("padded"):
        return {}
    words = said.plain.split()
    ends: dict[int, list[int]] = {}
    for start in reversed(range(len(words))):
        spans = (
            (end, " ".join([*words[start:end], ""])) for end in range(start + 1, len(words) + 1)
        )
        firsts = [end for end, phrase in spans if said.lexicon.is_phrase("padding", phrase)]
        ends[start] = sorted({end for first in firsts for end in (first, *ends.get(first, ()))})
    return ends


def _joints(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where one command may end, and the next begin."""
    links = dict(said.find("link"))
    for at, word in enumerate(said.words):
        if at and (at in links or word.after_pause):
            yield at, links.get(at, at)


def _is_one_name(first: Command, said: Utterance, end: int, resume: int, context: Context) -> bool:
    """Whether what follows is the rest of a label or value, as in "click Copy and Paste"."""
    if said[end:resume].has("firm_link") or not first.calls:
        return False
    if first.typed_from and first.ends_freely:
        value = Utterance.parse(said.source[first.typed_from : said.words[end].start], "en")
        return value.has("not_brief") or not said[resume:].has("after_value")
    if first.calls[-1].tool == "press" and len(said) - resume == 1:
        return True
    return first.ends_freely and any(context.shows(said[at:].as_said) for at in range(1, end))


def _counts(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where a closing "three times" may start, and its number. "F 5 two times" has two ways."""
    for word, count in (("twice", 2), ("thrice", 3)):
        if len(said) > 1 and said[-1:].has(word):
            yield len(said) - 1, count
    for start, _ in said.find("times"):
        for size in (2, 1):
            if start > size and (times := whole_number(said[start - size : start])):
                yield start - size, times


def _repeated(call: ToolCall, times: int) -> Command:
    if times > MOST_REPEATS:
        return _TOO_MANY
    if call.tool == "press_keys":
        return Command((ToolCall(call.tool, {**call.arguments, "times": times}),))
    return Command((call,) * times)
