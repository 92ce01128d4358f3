"""What was asked, and as much of each reply as the user heard."""

from dataclasses import dataclass, replace

from pace.agent.routing import Route

MOST_EXCHANGES = 8
_MOST_CHARS = 2_400


@dataclass(frozen=True)
class Exchange:
    route: Route
    reply: str
    by_model: bool


class History:
    def __init__(self) -> None:
        self._exchanges: list[Exchange] = []
        self.ambient_in = 0  # which exchange of the prompt carries the ambient context

    @property
    def routes(self) -> list[Route]:
        return [replace(each.route, said=each.reply) for each in self._exchanges]

    def add(self, exchange: Exchange) -> None:
        self._exchanges.append(exchange)
        # Dropping the oldest costs the cached prefix, so many go at once and it happens seldom.
        if self._exceeds(MOST_EXCHANGES, _MOST_CHARS):
            while len(self._exchanges) > 1 and self._exceeds(3, _MOST_CHARS // 2):
                del self._exchanges[0]
            self.ambient_in = 0

    def amend(self, old: Exchange, new: Exchange) -> None:
        self._exchanges = [new if each is old else each for each in self._exchanges]

    def for_prompt(self, follows_up: bool = False) -> list[tuple[str, str]]:
        """The model's own answers, and the last exchange of any kind if it is being followed up.

        A small model that is shown Pace's refusals goes on to refuse everything.
        """
        return [
            (each.route.request[-_MOST_CHARS:], each.reply)
            for each in self._exchanges
            if each.by_model or (follows_up and each is self._exchanges[-1])
        ]

    def _exceeds(self, count: int, chars: int) -> bool:
        size = sum(len(each.route.request) + len(each.reply) for each in self._exchanges)
        return len(self._exchanges) > count or size > chars
