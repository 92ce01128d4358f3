"""The tools that the user has allowed for good, each as it was defined then."""

from collections.abc import Iterable

from pace.actions.mcp.definition import Definition
from pace.core.database import transaction


def granted(server: str) -> dict[str, str]:
    """Each allowed tool's fingerprint, by its name."""
    with transaction() as database:
        query = "SELECT tool, fingerprint FROM allowed_tools WHERE server = ? ORDER BY tool"
        return dict(database.execute(query, (server,)))


def allow(tools: Iterable[Definition]) -> None:
    rows = [(tool.entry.name, tool.name, tool.fingerprint) for tool in tools]
    with transaction() as database:
        database.executemany("REPLACE INTO allowed_tools VALUES (?, ?, ?)", rows)


def revoke(server: str, names: Iterable[str] = ()) -> list[str]:
    """With no names, all of the server's. Returns those that were allowed."""
    allowed = granted(server)
    revoked = [name for name in names or allowed if name in allowed]
    with transaction() as database:
        query = "DELETE FROM allowed_tools WHERE server = ? AND tool = ?"
        database.executemany(query, [(server, name) for name in revoked])
    return revoked
