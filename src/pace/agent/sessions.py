"""Named conversations, which outlive the `pace ask` that started them."""

from datetime import datetime

from pace.agent.history import MOST_EXCHANGES, Exchange, History
from pace.agent.routing import Router
from pace.core.database import keep_latest, transaction


def load(name: str, router: Router) -> History:
    with transaction() as database:
        rows = database.execute(
            "SELECT at, request, reply, by_model FROM exchanges"
            " WHERE session = ? ORDER BY id DESC LIMIT ?",
            (name, MOST_EXCHANGES),
        ).fetchall()
    history = History()
    for at, request, reply, by_model in reversed(rows):
        # Routing has no effects, so doing it again restores what a follow-up builds on.
        route = router.route(request, history.routes, datetime.fromisoformat(at))
        history.add(Exchange(route, reply, bool(by_model)))
    return history


def store(name: str, exchange: Exchange, at: datetime) -> None:
    with transaction() as database:
        database.execute(
            "INSERT INTO exchanges (session, at, request, reply, by_model) VALUES (?, ?, ?, ?, ?)",
            (name, at.isoformat(), exchange.route.request, exchange.reply, exchange.by_model),
        )
        # Words that will never be read again are not kept.
        keep_latest(database, MOST_EXCHANGES, "exchanges", "session", name)
