"""The one SQLite file. Its format version is the number of migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import LiteralString

from filelock import FileLock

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
    (
        # An id is never used again, so a late "undo" cannot cancel a newer timer.
        "CREATE TABLE timers (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,"
        " seconds INTEGER NOT NULL, due REAL NOT NULL)",
        "CREATE TABLE allowed_tools (server TEXT NOT NULL, tool TEXT NOT NULL,"
        " fingerprint TEXT NOT NULL, PRIMARY KEY (server, tool))",
    ),
)


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """A connection to the migrated database. All of the block is committed, or none of it."""
    path = private_folder(paths.data_folder()) / "pace.db"
    with writing(path):
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its log the same mode
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
            if database.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                # SQLite does not wait for others to finish this one change: it fails.
                with writing(path), FileLock(path.with_name(".pace.db.lock"), mode=0o600):
                    database.execute("PRAGMA journal_mode = WAL")
            database.execute("BEGIN IMMEDIATE")
            _migrate(database)
            yield database
    except sqlite3.Error as error:
        raise PaceError(f"Could not use {path} ({error}): {_fix(error)}.") from error


def keep_latest(
    database: sqlite3.Connection,
    count: int,
    table: LiteralString,
    column: LiteralString,
    value: object,
) -> None:
    """Of the rows with that value in that column, delete all but the last `count`."""
    database.execute(
        f"DELETE FROM {table} WHERE id IN"
        f" (SELECT id FROM {table} WHERE {column} = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (value, count),
    )


def check() -> None:
    """Reads every page, to find damage that no query has met yet."""
    with transaction() as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")


def _fix(error: sqlite3.Error) -> str:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # the higher bits only refine it
        case sqlite3.SQLITE_BUSY:
            return "close the other program that has it open"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "check that its disk has free space"
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            return "check that it and its folder are writable"
    return "restore it from a backup or move it away"


def _migrate(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise PaceError(f"The database has format {version}, from a newer Pace: update Pace.")
    for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
