import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pace.core import database
from pace.core.database import MIGRATIONS, transaction
from pace.core.errors import PaceError
from tests.core.fixtures import disk_full_after


def add(text):
    with transaction() as connection:
        connection.execute("INSERT INTO timings (spoken, ms) VALUES (0, ?)", (text,))


def stored():
    with transaction() as connection:
        return [text for (text,) in connection.execute("SELECT ms FROM timings")]


def test_only_the_owner_can_read_it(home):
    add("a")
    with transaction():
        assert [path for path in [home, *home.iterdir()] if path.stat().st_mode & 0o077] == []


def test_a_block_that_fails_stores_nothing():
    add("a")
    with pytest.raises(KeyError), transaction() as connection:
        connection.execute("DELETE FROM timings")
        raise KeyError
    assert stored() == ["a"]


def test_a_new_migration_runs_once_and_keeps_the_rows(monkeypatch):
    add("a")
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("UPDATE timings SET ms = ms || 1",)))
    assert stored() == stored() == ["a1"]


def test_a_file_of_format_1_opens_whole(monkeypatch):
    exchange = (1, "work", "2031-03-14T15:09:00", "hello", "Hello!", 0)
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", MIGRATIONS[:1])
        add("a")
        with transaction() as connection:
            connection.execute("INSERT INTO exchanges VALUES (?, ?, ?, ?, ?, ?)", exchange)
    assert stored() == ["a"]
    with transaction() as connection:
        assert connection.execute("SELECT * FROM exchanges").fetchall() == [exchange]
        assert connection.execute("SELECT * FROM timers").fetchall() == []


def test_a_migration_that_fails_leaves_the_old_format(monkeypatch):
    add("a")
    with monkeypatch.context() as patch, pytest.raises(PaceError):
        patch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("DROP TABLE timings", "nonsense")))
        stored()
    assert stored() == ["a"]


def test_a_newer_format_is_left_alone(pace, home):
    add("a")
    with closing(sqlite3.connect(home / "pace.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = (home / "pace.db").read_bytes()
    run = pace("stats")
    assert run.status == 1
    assert "newer Pace" in run.err
    assert (home / "pace.db").read_bytes() == before


@pytest.mark.parametrize("sound_bytes", [0, 4096, 40_000])
def test_a_damaged_file_is_named_and_left_alone(home, sound_bytes):
    add("a" * 100_000)
    path = home / "pace.db"
    damaged = path.read_bytes()[:sound_bytes].ljust(path.stat().st_size, b"?")
    path.write_bytes(damaged)
    with pytest.raises(PaceError, match=r"pace\.db .*restore it"):
        database.check()
    assert path.read_bytes() == damaged


def test_a_full_disk_loses_nothing():
    add("a")
    with pytest.raises(PaceError, match="free space"), disk_full_after(50_000):
        add("b" * 100_000)
    add("c")
    assert stored() == ["a", "c"]


def test_many_can_be_the_first_to_open_it(monkeypatch, tmp_path):
    together = threading.Barrier(4)

    def add_together(text):
        together.wait()
        add(text)

    for attempt in range(20):
        monkeypatch.setenv("PACE_HOME", str(tmp_path / str(attempt)))
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(add_together, "abcd"))
        assert sorted(stored()) == list("abcd")
