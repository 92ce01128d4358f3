"""What small models get wrong, done in code: time, date, arithmetic and unit conversion."""

from datetime import UTC, datetime

from pace.text.computed.result import Computed

__all__ = ["MAX_REQUEST_CHARS", "Computed", "answer", "warm"]

MAX_REQUEST_CHARS = 250


def answer(
    request: str, *, now: datetime, language: str, previous: Computed | None = None
) -> Computed | None:
    """The answer if all of `request` is such a question, else None.

    `now` is the timezone-aware local time and `language` a locale such as "en" or "de_DE".
    `previous` is the answer of the turn just before, which a follow-up builds on.
    """
    if len(request) > MAX_REQUEST_CHARS:
        return None

    # Imported here so that babel and pint cost nothing until they are needed.
    from pace.text.computed import arithmetic, clock, units, wording
    from pace.text.computed.formats import formats_for

    formats = formats_for(language)
    topic = previous.topic if previous else None
    for text in wording.readings(request, formats):
        if computed := (
            clock.answer(text, now, formats, topic)
            or units.answer(text, formats, topic)
            or arithmetic.answer(text, formats, topic)
        ):
            return computed
    return None


def warm(language: str = "en") -> None:
    """Load the libraries and tables now, so that no turn waits for them."""
    for request in ("time in Tokyo", "date on 1 May", "1 mile in km", "half of $2", "hello"):
        answer(request, now=datetime.now(UTC), language=language)
