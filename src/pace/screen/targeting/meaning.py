"""Choosing by meaning, when no words match.

To a small embedding model, opposites are nearly the same and one shared word counts for a lot. So
it only proposes: a label must also beat every common command that is not on the screen, and pass
the checks on opposites, negation and the words that it does not share with the phrase.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import median

from pace.screen.targeting.match import NOTHING, Hits, Reason
from pace.screen.targeting.names import conflicts, contradicts, essential, of_kind
from pace.screen.targeting.page import ENTRY, Embed, Item, Page, in_order
from pace.screen.targeting.places import take_place
from pace.screen.targeting.readings import Reading
from pace.screen.targeting.vocabulary import Vocabulary, Words

MAX_LABELS = 1000
# Cosines.
CLOSE = 0.5  # the least for a pick
VERY_CLOSE = 0.68  # the least where there is cause for doubt
CLEARLY = 0.05  # by which a pick must beat the next
BY_WORDING = 0.05  # lost by matching one of many ways to say a label, not the label
ALIKE = 0.55  # between what is left of two texts, once the words that they share are gone
EXAMPLE = 0.3  # between a noun and examples of it

_WORDINGS = 6  # of each command that is not on the screen


def by_meaning(page: Page, ways: Sequence[Reading], items: Sequence[Item]) -> Hits:
    for way in _requests(ways, page.words):
        if labelled := _labelled(page, way, items):
            names = _closest(page, way, labelled) if len(labelled) <= MAX_LABELS else []
            return Hits(Reason.MEANING, in_order(i for name in names for i in labelled[name]))
    return NOTHING


def _closest(page: Page, way: Reading, labelled: Mapping[Words, Sequence[Item]]) -> list[Words]:
    words = page.words
    commands = {name: " ".join(words.sense(name)) for name in labelled}
    showing = set(commands.values())
    wordings = {
        command: texts if command in showing else texts[:_WORDINGS]
        for command, texts in words.wordings.items()
        if not contradicts(words, way.name, words.words(texts[0]))
    }
    texts = [*map(" ".join, labelled), *chain(*wordings.values())]
    cosine = dict(zip(texts, _cosines(" ".join(way.name), texts, page.embed), strict=True))

    scores = {}
    for name, (item, *_) in labelled.items():
        if conflicts(words, way, item, name):
            continue
        ways_to_say = [
            (cosine[t] - BY_WORDING, words.words(t)) for t in wordings.get(commands[name], ())
        ]
        for score, text in sorted([(cosine[" ".join(name)], name), *ways_to_say], reverse=True)[:2]:
            if score >= CLOSE - CLEARLY and _fits(page, way, text, score, is_label=text == name):
                scores[name] = score
                break
    if not scores:
        return []
    best = max(scores, key=scores.__getitem__)
    involved = {*words.sense(best), *words.sense(way.name)}
    rivals = chain(*(each for command, each in wordings.items() if command not in involved))
    rival = max(map(cosine.__getitem__, rivals)) - BY_WORDING
    if scores[best] < max(CLOSE, min(rival, VERY_CLOSE)):
        return []
    return [name for name, score in scores.items() if scores[best] - score < CLEARLY]


def are_all(noun: str, texts: Sequence[str], embed: Embed) -> bool:
    """Whether the texts describe such things: "ThinkPad X1, 16 GB" is a laptop."""
    return median(_cosines(noun, texts, embed)) >= EXAMPLE


def _requests(ways: Sequence[Reading], words: Vocabulary) -> Iterator[Reading]:
    """The phrase without the words that only point, unless it plainly names something absent."""
    if words.language != "en":  # the model knows no other
        return
    for way in reversed(ways):
        only_points = way.kind != "any" or not way.verb or way.verb in words["pointing"]
        if only_points and words.content(way.name) and not (way.whole or way.thing):
            gives_place = words["relations"].among(way.name) or take_place(way.name[:1], words)[0]
            compares = way.definite and any(words["comparisons"].opening(way.name))
            if gives_place or compares or (len(way.name) <= 2 and words.is_command(way.name)):
                return
            yield way
            if way.has_kind_word:
                return


def _labelled(page: Page, reading: Reading, items: Sequence[Item]) -> dict[Words, list[Item]]:
    labelled: dict[Words, list[Item]] = {}
    controls = [item for item in items if item.rank <= ENTRY or page.may_be_control(item)]
    for item in of_kind(page, controls, reading.kind):
        for name in item.names[:2]:
            # One word is close to all of its kind: "Tuesday" to "Monday", "security" to "Privacy".
            if any(map(str.isalpha, name)) and (
                len(reading.name) > 1 or page.words.is_command(name)
            ):
                labelled.setdefault(name, []).append(item)
    return labelled


def _cosines(text: str, others: Sequence[str], embed: Embed) -> list[float]:
    vectors = embed([text, *others])
    return [0.0] * len(others) if vectors is None else (vectors[1:] @ vectors[0]).tolist()


def _fits(page: Page, way: Reading, text: Words, score: float, is_label: bool) -> bool:
    """Whether a label, or a wording of one, is close for a better reason than a shared word."""
    words = page.words
    asked, offered = words.content(way.name), words.content(text)
    more_asked = tuple(each for each in asked if each not in offered)
    more_offered = tuple(each for each in offered if each not in asked)
    is_deed = any(words["deeds"].opening(way.name))
    if any(each[0].isdigit() and each != "1" for each in more_asked):
        return False
    if more_offered == offered:
        is_short = len(way.name) <= (1 if words.is_command(text) else 2)
        is_doubtful = is_deed or is_short or way.definite or words.is_command(way.name)
        return score >= VERY_CLOSE or not is_doubtful
    if not more_asked:
        return len(asked) > 1 or (is_label and score >= VERY_CLOSE)
    is_same_deed = any({offered[0], asked[0]} <= each for each in words.like_deeds)
    if not is_label and offered[-1] in asked[1:] and (is_same_deed or not is_deed):
        return True  # "make the writing bigger", "it's way too small"
    if not more_offered:  # "sign in with Google" is not "Sign in"
        return essential(words, way).isdisjoint(words.sense(more_asked))
    if asked[0] == offered[0] and offered[-1] in more_offered:  # "Delete draft"
        return False
    is_other_verb = offered[0] in more_offered and (is_deed or offered[:1] in words["deeds"])
    if is_other_verb:  # "print the invoice" is not "Download invoice"
        is_long_wording = not is_label and len(offered) - len(more_offered) > 1
        is_sure = score >= VERY_CLOSE and (is_long_wording or not is_deed)
        return is_sure or (is_same_deed and offered[-1] in asked[1:])
    if asked[-1] == offered[-1] and (way.definite or len(way.name) == 2):  # "the blue kettle"
        return False
    (alike,) = _cosines(" ".join(more_asked), [" ".join(more_offered)], page.embed)
    return score >= VERY_CLOSE or alike >= ALIKE
