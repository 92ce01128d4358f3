"""The one SQLite file. Its format version is the number of migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from pace.core import paths
from pace.core.errors import PaceError
from pace.core.files import private_folder, writing

# Append only: what a release has stored must open in every later one.
MIGRATIONS = (
    (
        "CREATE TABLE timings (id INTEGER PRIMARY KEY, spoken INTEGER NOT NULL, ms TEXT NOT NULL)",
        "CREATE TABLE exchanges (id INTEGER PRIMARY KEY, session TEXT NOT NULL,"
        " at TEXT NOT NULL, request TEXT NOT NULL, reply TEXT NOT NULL,"
        " by_model INTEGER NOT NULL)",
        "CREATE INDEX exchanges_by_session ON exchanges (session, id)",
    ),
)


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """A connection to the migrated database. All of the block is committed, or none of it."""
    path = private_folder(paths.data_folder()) / "pace.db"
    if not path.exists():
        with writing(path):
            path.touch(mode=0o600)  # SQLite gives its log the same mode
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("BEGIN IMMEDIATE")
            _migrate(database)
            yield database
    except sqlite3.Error as error:
        fix = "check its folder and disk"
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            fix = "restore it from a backup or move it away"
        raise PaceError(f"Could not use {path} ({error}): {fix}.") from error


def _migrate(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise PaceError(f"The database has format {version}, from a newer Pace: update Pace.")
    for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
