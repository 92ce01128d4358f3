"""Choosing by meaning, when no words match.

To a small embedding model, opposites are nearly the same and one shared word counts for a lot. So
it only proposes: a label must also beat every common command that is not on the screen, and pass
the checks on opposites, negation and the words that it does not share with the phrase.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import median

from pace.screen.targeting.match import NOTHING, Hits, Reason
from pace.screen.targeting.names import contradicts, essential, is_unsaid_harm, of_kind
from pace.screen.targeting.page import ENTRY, Embed, Item, Page, in_order
from pace.screen.targeting.places import take_place
from pace.screen.targeting.readings import Reading
from pace.screen.targeting.vocabulary import Vocabulary, Words

MAX_LABELS = 1000
# Cosines.
CLOSE = 0.55  # the least for a pick
VERY_CLOSE = 0.72  # the least where there is cause for doubt
BY_WORDING = 0.07  # lost by matching one of many ways to say a label, not the label
CLEARLY = 0.06  # by which a pick must beat the next
ALIKE = 0.45  # between what is left of the phrase and of the label, once shared words are gone
EXAMPLE = 0.3  # between a noun and examples of it

_WORDINGS = 6  # of each command that is not on the screen
_UNMARKED = str.maketrans("_", " ", "<>")  # from the name of a list of synonyms to its words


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
        score = cosine[" ".join(name)]
        wording = max(wordings.get(commands[name], ()), key=cosine.__getitem__, default=None)
        if wording and cosine[wording] - BY_WORDING > max(score, CLOSE - CLEARLY):
            is_alike = _rests_are_alike(
                page, words.content(way.name), words.content(words.words(wording))
            )
            score = cosine[wording] - BY_WORDING if is_alike else 0
        if score >= CLOSE - CLEARLY and _fits(page, way, item, name, score):
            scores[name] = score
    if not scores:
        return []
    best = max(scores, key=scores.__getitem__)
    involved = {*words.sense(best), *words.sense(way.name)}
    rivals = chain(*(each for command, each in wordings.items() if command not in involved))
    if scores[best] < max(CLOSE, max(map(cosine.__getitem__, rivals)) - BY_WORDING - CLEARLY):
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
            if gives_place or (len(way.name) <= 2 and words.is_command(way.name)):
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


def _fits(page: Page, way: Reading, item: Item, name: Words, score: float) -> bool:
    words, said = page.words, way.verb + way.name
    if is_unsaid_harm(words, said, name) or contradicts(words, said, name, item.is_switch):
        return False
    asked, offered = words.sense(way.name), words.sense(name)
    more_asked = [each for each in asked if each not in offered]
    more_offered = [each for each in offered if each not in asked]
    if any(each[0].isdigit() for each in more_asked):
        return False
    if words.is_command(way.name):  # so its own label is not there
        return not words.is_command(name) and score >= VERY_CLOSE
    is_deed = any(words["deeds"].opening(way.name))
    if len(more_offered) == len(offered):
        is_plain = len(way.name) > 1 and not is_deed
        return score >= VERY_CLOSE or (is_plain and (len(way.name) > 2 or words.is_command(name)))

    # They are close at least partly for a word that they share.
    if not more_asked or not more_offered:  # "sign in with Google" is not "Sign in"
        return essential(words, way).isdisjoint(more_asked)
    on_another_thing = asked[0] == offered[0] and offered[-1] in more_offered  # "Delete draft"
    of_another_sort = way.definite and asked[-1] == offered[-1]  # "the blue kettle"
    another_deed = asked[0] in more_asked and offered[0] in more_offered  # "Print invoice"
    if on_another_thing or of_another_sort:
        return False
    if another_deed and is_deed and any(words["deeds"].opening(name)):
        return False
    is_sure = score >= VERY_CLOSE and (words.is_command(name) or not another_deed)
    return is_sure or (len(way.name) > 2 and _rests_are_alike(page, asked, offered))


def _rests_are_alike(page: Page, said: Words, written: Words) -> bool:
    """ "Make the text red" is close to "make the text bold" only for the words that they share."""
    rests = [
        " ".join(each for each in these if each not in those).translate(_UNMARKED)
        for these, those in ((said, written), (written, said))
    ]
    if set(said).isdisjoint(written) or not all(rests):
        return True
    return _cosines(rests[0], rests[1:], page.embed)[0] >= ALIKE
