"""The few lines of the screen that the language model gets. Each word costs it milliseconds."""

from collections.abc import Iterable

from pace.core.elements import Window
from pace.core.errors import PaceError
from pace.language.screen_questions import ScreenQuestion, Topic
from pace.models.embedder import Embedder
from pace.screen.element_map import ScreenMap
from pace.screen.faults import find_errors
from pace.screen.passages import coverage, sentences

_FOR_A_FACT = 70  # words
_FOR_AN_EXPLANATION = 200
_LEAST_COVERAGE = 0.25
_LEAST_LIKENESS = 0.35
_MOST_EMBEDDED = 150  # lines


class Evidence:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    async def gather(
        self, question: ScreenQuestion, screen: ScreenMap, window: Window
    ) -> list[str]:
        """Nothing if the model could only guess."""
        if question.topic not in (Topic.EXPLANATION, Topic.DETAIL, Topic.ANYTHING):
            return []
        explains = question.topic is Topic.EXPLANATION
        budget = _FOR_AN_EXPLANATION if explains else _FOR_A_FACT
        if question.names_error:
            errors = find_errors(screen, window).lines
            return _within(budget, errors, range(len(errors)))
        if explains and window.selection and not question.subject:
            return _within(budget, [window.selection], [0])
        lines = [each for each in sentences(window) if each.is_content]
        texts = [each.text for each in lines]
        best = await self._ranked(question.subject, texts) if question.subject else []
        # A value often stands in the line after its name.
        order = [at for each in best for at in (each, each + 1) if at < len(lines)]
        is_general = explains or not question.subject
        if not order and is_general and screen.front and window.id == screen.front.id:
            order = list(range(len(lines)))
        return _within(budget, texts, order)

    async def _ranked(self, subject: str, texts: list[str]) -> list[int]:
        """The lines that bear on the subject, best first: by its words, or else by its meaning."""
        if by_words := _above(_LEAST_COVERAGE, coverage(subject, texts)):
            return by_words
        try:
            vectors = await self._embedder.embed([subject, *texts[:_MOST_EMBEDDED]])
        except PaceError:
            return []
        return _above(_LEAST_LIKENESS, (vectors[1:] @ vectors[0]).tolist())


def _above(least: float, scores: list[float]) -> list[int]:
    enough = (at for at, score in enumerate(scores) if score >= least)
    return sorted(enough, key=lambda at: -scores[at])


def _within(budget: int, texts: list[str], best_first: Iterable[int]) -> list[str]:
    """As many of the best as fit, in the order in which they stand on the screen."""
    kept: dict[int, str] = {}
    for at in dict.fromkeys(best_first):
        words = texts[at].split()
        if kept and len(words) > budget:
            break
        kept[at] = " ".join(words[:budget])[: 12 * budget]
        budget -= len(words)
    return [kept[at] for at in sorted(kept)]
