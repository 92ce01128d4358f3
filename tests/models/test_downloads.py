import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from pace.core.errors import PaceError
from pace.core.events import Events, Notice, Progress
from pace.models.catalogue import find
from pace.models.store import ModelStore
from tests.core.fixtures import disk_full_after
from tests.support.hub import serving_hub

LARGE = b"GGUF" + bytes(12_000_000)


@pytest.fixture
def fetched(pace):
    def fetch():
        (row,) = pace("models", "fetch", "ana/chat", "--json").rows
        return Path(row["path"]).read_bytes()

    return fetch


@pytest.fixture
def failure(pace):
    """The error of a fetch, which must have installed nothing."""

    def fetch(name="ana/chat"):
        run = pace("models", "fetch", name)
        assert (run.status, run.out) == (1, "")
        assert not any(row["installed"] for row in pace("models", "list", "--json").rows)
        return run.err.splitlines()[-1]

    return fetch


def test_a_model_is_fetched_once(fetched, hub, weights):
    assert fetched() == weights
    hub.requests.clear()
    assert fetched() == weights
    assert hub.requests == []


def test_only_large_files_show_progress(pace, hub):
    assert pace("models", "fetch", "ana/chat").err == ""
    hub.repositories["ana/large"] = {"large.gguf": LARGE}
    lines = pace("models", "fetch", "ana/large").err.splitlines()
    assert len(lines) <= 5
    assert lines[-1] == "ana/large: large.gguf 100%"


def test_a_dropped_connection_is_picked_up_where_it_broke(fetched, hub, weights):
    hub.cut_after = 70_000
    assert fetched() == weights
    assert hub.bytes_sent == len(weights)


@pytest.fixture
def interrupted(failure, hub):
    hub.cut_after, hub.honours_ranges = 70_000, False
    assert "resumes" in failure()
    hub.cut_after, hub.honours_ranges, hub.bytes_sent = None, True, 0


def test_the_next_fetch_resumes(interrupted, fetched, hub, weights):
    assert fetched() == weights
    assert hub.bytes_sent == len(weights) - 70_000


def test_a_hub_that_cannot_resume_starts_again(interrupted, fetched, hub, weights):
    hub.honours_ranges = False
    assert fetched() == weights


def test_part_of_an_older_version_is_not_continued(interrupted, fetched, hub):
    newer = hub.repositories["ana/chat"]["chat-Q4_K_M.gguf"] = b"GGUF" + bytes(200_000)
    assert fetched() == newer


def test_an_unfinished_download_can_be_removed(interrupted, pace, tmp_path):
    assert pace("models", "remove", "ana/chat").status == 0
    assert not list(tmp_path.rglob("*.part"))


def test_a_damaged_download_is_dropped(failure, fetched, hub, weights):
    hub.damages = True
    assert "arrived damaged" in failure()
    hub.damages = False
    assert fetched() == weights


def test_a_download_that_is_no_gguf_is_dropped(failure, fetched, hub, weights):
    hub.repositories["ana/chat"] = {"chat.gguf": b"<html>"}
    assert "not a gguf model" in failure()
    hub.repositories["ana/chat"] = {"chat.gguf": weights}
    assert fetched() == weights


def test_a_sign_in_page_is_not_taken_for_a_model(failure, hub, tmp_path):
    hub.status = 200
    assert "did not answer as a hub does" in failure()
    assert "not a piper model" in failure("piper-john")
    assert not list(tmp_path.rglob("*.onnx*"))


@pytest.mark.parametrize(
    ("status", "fix"), [(401, "HF_TOKEN"), (404, "check the name"), (503, "try again later")]
)
def test_a_refusal_comes_with_its_fix(failure, hub, status, fix):
    hub.status = status
    error = failure()
    assert f"answered {status}" in error
    assert fix in error


def test_an_unreachable_hub_is_named_without_its_password(failure, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("HF_ENDPOINT", f"http://ana:secret@{address}")
        assert f"http://{address} could not be reached" in failure()


def test_the_token_does_not_follow_a_redirect(fetched, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made_up\n")
    with serving_hub() as store:
        store.repositories, hub.store_url = hub.repositories, store.url
        fetched()
    assert {headers.get("Authorization") for *_, headers in hub.requests} == {"Bearer made_up"}
    assert {headers.get("Authorization") for *_, headers in store.requests} == {None}


def test_nothing_is_downloaded_that_would_not_fit(failure, hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "free some space" in failure()
    assert hub.bytes_sent == 0


def test_a_disk_that_fills_up_keeps_what_had_arrived(failure, fetched, hub, weights):
    with disk_full_after(50_000):
        error = failure()
    assert "free some space" in error
    hub.bytes_sent = 0
    assert fetched() == weights
    assert hub.bytes_sent == len(weights) - 50_000


def test_a_disk_that_fills_up_while_converting_keeps_the_download(failure, pace, hub, monkeypatch):
    voice = find("piper-john")
    hub.repositories[voice.repo] = {voice.file: b"voice", f"{voice.file}.json": b"{}"}
    monkeypatch.setattr(
        "pace.models.convert.piper.convert",
        lambda _, target: (target / "voice.onnx").write_bytes(bytes(100_000)),
    )
    with disk_full_after(50_000):
        error = failure(voice.name)
    assert "free some space" in error
    hub.bytes_sent = 0
    assert pace("models", "fetch", voice.name).status == 0
    assert hub.bytes_sent == 0


def test_every_part_of_a_split_model_is_fetched(fetched, hub, tmp_path):
    parts = {f"Q8_0/chat-0000{n}-of-00002.gguf": b"GGUF%d" % n for n in (2, 1)}
    hub.repositories["ana/chat"] = parts
    assert fetched() == b"GGUF1"
    assert len(list(tmp_path.rglob("*.gguf"))) == 2


def test_two_fetches_at_once_download_once(hub, weights):
    with ThreadPoolExecutor(2) as threads:
        paths = set(threads.map(lambda _: ModelStore(Events()).fetch(find("ana/chat")), "ab"))
    assert [path.read_bytes() for path in paths] == [weights]
    assert hub.bytes_sent == len(weights)


def test_stopping_ends_a_download_and_the_wait_for_one(hub):
    hub.repositories["ana/large"] = {"large.gguf": LARGE}
    groups = [[find("ana/large"), find("ana/chat")]]
    events, other_events = Events(), Events()
    store, other = ModelStore(events), ModelStore(other_events)

    def meanwhile(event):
        assert isinstance(event, Progress)
        with (
            other_events.subscribed(lambda event: isinstance(event, Notice) and other.stop()),
            pytest.raises(PaceError, match="stopped"),
        ):
            other.obtain(groups)
        store.stop()

    with events.subscribed(meanwhile), pytest.raises(PaceError, match="stopped"):
        store.obtain(groups)
    assert other_events.announced == ["Waiting for another Pace that is fetching ana/large."]
    assert not any(map(store.path, groups[0]))
