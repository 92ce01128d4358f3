"""The command that misheard words were meant for. A miss is far better than a wrong command.

Only fixed words and the window's labels are repaired, never a slot that any words would fit.
Slips that no rule of sound explains are sentences of the grammar, marked `misheard`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pace.language.grammar.calls import Command, command
from pace.language.grammar.context import Context
from pace.language.grammar.follow_ups import FOLLOW_UPS, TIMER_WITHOUT_LENGTH
from pace.language.grammar.graph import Rule, Value, graph, path
from pace.language.grammar.near_walk import NearWalk
from pace.language.grammar.own import Phrase, Words, spoken_words
from pace.language.grammar.slots import FREE
from pace.language.grammar.walk import Reading
from pace.language.utterance import Utterance

READ_ONLY = {"get_volume", "list_timers", "read_clipboard", "find_file", "what_can_i_say"}

_LONGEST = 100  # characters, of what was heard and of a label
_CLOSE = 0.5  # two commands whose costs are this near cannot be told apart
_OWN_LEAD = 1  # so that the user's phrases win over built-in ones


def repair(
    text: str, language: str, context: Context, own: Mapping[Words, Phrase]
) -> Command | None:
    if len(text) > _LONGEST:
        return None
    said = Utterance.parse(text, language)
    if not said.request or said.has_clause("negated"):
        return None
    # Only English marks every question by its words.
    asks = said.has_clause("question") or (language != "en" and "?" in text)
    found = [*_among_own(said, own, asks), *(() if asks else _built_in(said, context))]
    least = min((cost for cost, _ in found), default=0)
    close = [each for cost, each in found if cost <= least + _CLOSE]
    agree = all((each.calls, each.reply) == (close[0].calls, close[0].reply) for each in close)
    return close[0] if close and agree else None


def _among_own(
    said: Utterance, own: Mapping[Words, Phrase], asks: bool
) -> Iterator[tuple[float, Command]]:
    language, phrases = said.lexicon.language, list(own.values())
    ends = ((words, Rule("", {}, rank=rank)) for rank, words in enumerate(own))
    edges = [edge for words, rule in ends for edge in path(words, [(rule, [])])]
    for heard in dict.fromkeys(map(spoken_words, (said, said.request)) if own else ()):
        for reading in NearWalk(list(heard), language, other_vowels=not asks).readings(edges):
            phrase = phrases[reading.rule.rank]
            is_question = Utterance.parse(phrase.say, language).has_clause("question")
            only_reads = all(call.tool in READ_ONLY for call in phrase.command.calls)
            if only_reads if is_question else not asks:
                yield reading.cost - _OWN_LEAD, phrase.command


def _built_in(said: Utterance, context: Context) -> Iterator[tuple[float, Command]]:
    language = said.lexicon.language
    labels = {each.label for each in context.elements if len(each.label) < _LONGEST}
    # "Right, ..." is no slip for "write".
    context = replace(context, misheard=not any(word.after_pause for word in said.words[1:2]))
    # What looks like a lead-in may be half of a word: "and do that".
    for words in (said.request, said) if said.has("false_lead_in") else (said.request,):
        for reading in NearWalk(words.plain.split(), language, labels).readings(graph(language)):
            found = _may_repair(reading) and command(reading, words, context, is_last=True)
            if found and found.calls != (TIMER_WITHOUT_LENGTH,):  # "I'd like dinner"
                yield reading.cost, found


def _may_repair(reading: Reading) -> bool:
    """Not into what leans on the last request. The walk has put the labels in for "shown"."""
    if reading.rule.dictation == "only" or reading.rule.tool in FOLLOW_UPS:
        return False
    if reading.rule.when == "misheard":
        return not reading.cost  # never one slip upon another
    kinds = {part[0].kind for part in reading.filled if not isinstance(part, Value)}
    return kinds.isdisjoint((*FREE, "shown"))
