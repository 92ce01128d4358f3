"""Choosing by meaning, when no words match.

To a small embedding model, opposites are nearly the same and one shared word counts for a lot. So
it only proposes: a label must also beat every common command that is not on the screen, and pass
the checks on opposites, negation and the words that it does not share with the phrase.
"""

from collections.abc import Callable, Sequence

import numpy as np

from pace.models.embedder import Vectors
from pace.screen.targeting.match import NOTHING, Hits, Reason
from pace.screen.targeting.names import contradicts, of_kind
from pace.screen.targeting.page import ENTRY, Item, Page
from pace.screen.targeting.places import take_place
from pace.screen.targeting.readings import Reading
from pace.screen.targeting.vocabulary import Vocabulary, Words

Embed = Callable[[Sequence[str]], Vectors | None]  # None: there is no model

MAX_LABELS = 1000
CLOSE = 0.55  # the least cosine for a pick
CLOSE_TO_WORDING = 0.68  # the same, against another way of saying the label
CLEARLY = 0.06  # by which it must beat the next
ALIKE = 0.45  # for what is left of the phrase and of the label, once shared words are gone
EXAMPLE = 0.3  # between a noun and examples of it
_WORDINGS = 6  # of each list of synonyms


def by_meaning(page: Page, ways: Sequence[Reading], items: Sequence[Item], embed: Embed) -> Hits:
    words = page.words
    reading = _request(ways, words)
    if reading is None:
        return NOTHING
    # A word or two is close to all of its kind: "Tuesday" to "Monday", "security" to "Privacy".
    is_short = len(reading.name) <= 2
    labelled: dict[Words, list[Item]] = {}
    controls = [item for item in items if item.rank <= ENTRY or page.may_be_control(item)]
    for item in of_kind(page, controls, reading.kind):
        for name in item.names[:2]:
            if any(map(str.isalpha, name)) and (not is_short or words.is_command(name)):
                labelled.setdefault(name, []).append(item)
    if not 0 < len(labelled) <= MAX_LABELS:
        return NOTHING
    wordings = {f"<{name}>": each[:_WORDINGS] for name, each in words.written("synonyms").items()}
    texts = [*map(" ".join, labelled), *(text for each in wordings.values() for text in each)]
    closeness = dict(zip(texts, _cosines(" ".join(reading.name), texts, embed), strict=True))
    commands = {name: max(closeness[text] for text in each) for name, each in wordings.items()}

    scores = {}
    for name in labelled:
        as_command = commands.get(" ".join(words.sense(name)), 0)
        scores[name] = max(closeness[" ".join(name)], as_command - (CLOSE_TO_WORDING - CLOSE))
    ranked = sorted((n for n in scores if scores[n] >= CLOSE - CLEARLY), key=lambda n: -scores[n])
    fitting = [name for name in ranked if _fits(page, reading, labelled[name][0], name, embed)]
    if not fitting or scores[fitting[0]] < CLOSE:
        return NOTHING
    first = fitting[0]
    involved = {*words.sense(first), *words.sense(reading.name)}
    rival = max((score for name, score in commands.items() if name not in involved), default=0)
    own = max(scores[first], commands.get(" ".join(words.sense(first)), 0))
    if rival > own:
        return NOTHING
    close = [name for name in fitting if scores[first] - scores[name] < CLEARLY]
    return Hits(Reason.MEANING, list(dict.fromkeys(i for name in close for i in labelled[name])))


def are_all(noun: str, texts: Sequence[str], embed: Embed) -> bool:
    """Whether the texts describe such things: "ThinkPad X1, 16 GB" is a laptop."""
    return float(np.median(_cosines(noun, texts, embed))) >= EXAMPLE


def _request(ways: Sequence[Reading], words: Vocabulary) -> Reading | None:
    """The phrase without the words that only point, unless it plainly names something absent."""
    *_, reading = (
        way
        for way in ways
        if way is ways[0]
        or (
            way.name and not (way.whole or way.thing) and way.verb in ((), *words["pointing"].lists)
        )
    )
    said = reading.name
    gives_place = words["relations"].among(said) or take_place(said[:1], words)[0]
    is_usable = words.language == "en" and words.content(said)  # the model knows no other
    return reading if is_usable and not gives_place and not words.is_command(said) else None


def _cosines(text: str, others: Sequence[str], embed: Embed) -> list[float]:
    vectors = embed([text, *others])
    return [0.0] * len(others) if vectors is None else (vectors[1:] @ vectors[0]).tolist()


def _fits(page: Page, reading: Reading, item: Item, name: Words, embed: Embed) -> bool:
    words, said = page.words, reading.verb + reading.name
    negations = words["negations"]
    if contradicts(words, said, item, name):
        return False
    if bool(negations.among(said)) != bool(negations.among(name)):
        return False
    if any(words["never_implied"].opening(name)) and not _asks_to_undo_or_end(said, words):
        return False
    asked, offered = words.sense(reading.name), words.sense(name)
    if {each for each in asked if each[0].isdigit()} - set(offered):
        return False
    if set(asked).isdisjoint(offered):
        return True
    # "Delete account" is close to "Delete draft" for the word that they share.
    more_asked = _unshared(reading.name, offered, words)
    more_offered = _unshared(name, asked, words)
    if not more_asked:
        return not more_offered
    if not more_offered:
        extra = [each for each in asked if each not in offered and (each,) not in words["objects"]]
        names_more = any(each in page.by_sense or each.startswith("<") for each in extra)
        return not extra or (len(offered) > 1 and not names_more)
    return _cosines(" ".join(more_asked), [" ".join(more_offered)], embed)[0] >= ALIKE


def _asks_to_undo_or_end(said: Words, words: Vocabulary) -> bool:
    drastic = {words.sense(term) for term in words["never_implied"].lists}
    return any((each,) in drastic for each in words.sense(said))


def _unshared(these: Words, others: Words, words: Vocabulary) -> list[str]:
    left = (each for each in words.sense(these) if each not in others)
    return [each.strip("<>").replace("_", " ") for each in left]
