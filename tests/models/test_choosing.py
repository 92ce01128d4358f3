from pathlib import Path

import pytest

from pace.core import settings_file
from pace.core.errors import PaceError
from pace.core.events import Events
from pace.models import gguf_files
from pace.models.catalogue import Role, find, preferences
from pace.models.embedded import EmbeddedServer
from pace.models.store import ModelStore


@pytest.fixture
def planners(hub, weights):
    """The two best for this hardware. The hub has only the second."""
    best, second, *_ = preferences(Role.PLANNER, settings_file.load())[0]
    hub.repositories[second.repo] = {second.file: weights}
    return best, second


def start():
    """The planner that a start would use, and what it would announce."""
    events = Events()
    model, _ = ModelStore(events).obtain(preferences(Role.PLANNER, settings_file.load()))
    return model, events.announced


def active(pace):
    return {row["role"]: row for row in pace("models", "list", "--json").rows if row["active"]}


def test_listing_shows_one_active_model_a_role_and_connects_to_nothing(pace, hub):
    rows = pace("models", "list", "--json").rows
    assert sorted(row["role"] for row in rows if row["active"]) == sorted(Role)
    assert {row["path"] for row in rows} == {None}
    assert hub.requests == []


def test_use_then_remove(pace, weights):
    default = active(pace)
    assert pace("models", "use", "ana/chat:q4_k_m").status == 0
    path = Path(active(pace)["planner"]["path"])
    assert path.read_bytes() == weights
    assert start() == (find("ana/chat:q4_k_m"), [])

    assert pace("models", "remove", "ana/chat:q4_k_m").status == 0
    assert not path.exists()
    assert active(pace) == default
    assert "not installed" in pace("models", "remove", "ana/chat:q4_k_m").err


def test_a_choice_that_cannot_be_fetched_changes_nothing(pace):
    pace("models", "use", "ana/chat")
    assert pace("models", "use", "ana/missing").status == 1
    assert active(pace)["planner"]["name"] == "ana/chat"


def test_a_model_that_cannot_be_fetched_is_announced_and_the_next_is_used(planners):
    best, second = planners
    model, (notice,) = start()
    assert model == second
    assert notice.startswith(f"Could not fetch {best.name}")
    assert notice.endswith(f"Trying {second.name} instead.")


def test_a_later_start_needs_no_network_and_names_the_better_model(planners, hub):
    best, second = planners
    start()
    hub.requests.clear()
    model, (notice,) = start()
    assert (model, hub.requests) == (second, [])
    assert f"pace models fetch {best.name}" in notice


def test_when_nothing_can_be_fetched_the_error_says_why(pace, hub):
    hub.status = 503
    run = pace("models", "fetch")
    assert run.status == 1
    assert "answered 503" in run.err.splitlines()[-1]


def test_your_own_file_is_used_in_place_and_never_removed(pace, tmp_path, weights, hub):
    own = tmp_path / "my chat.gguf"
    own.write_bytes(weights)
    pace("models", "use", own.name)
    assert pace("config", "get", "planner.model").out == active(pace)["planner"]["path"] == str(own)
    assert pace("models", "remove", own).status == 2
    assert own.exists()
    assert hub.requests == []


def test_your_own_file_going_missing_is_announced(pace, settings_path, planners, tmp_path):
    pace("models", "fetch", planners[1].name)
    settings_path.write_text(f"planner.model = '{tmp_path}/gone.gguf'")
    model, (notice,) = start()
    assert model == planners[1]
    assert "gone.gguf" in notice


@pytest.mark.parametrize("content", [None, b"", b"version https://git-lfs"])
def test_a_file_that_is_no_gguf_is_refused(pace, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.gguf").write_bytes(content)
    run = pace("models", "use", "bad.gguf")
    assert run.status == 2
    assert "bad.gguf" in run.err
    assert pace("config", "get", "planner.model").out == "auto"


def test_a_gguf_that_does_not_load_is_named(tmp_path, weights):
    (tmp_path / "bad.gguf").write_bytes(weights)
    with pytest.raises(PaceError, match=r"bad\.gguf, which may be damaged"):
        ModelStore(Events()).load([[find("bad.gguf")]], EmbeddedServer)


def test_a_mistyped_model_in_the_settings_does_not_hide_the_list(pace, settings_path):
    settings_path.write_text("planner.model = 'smolm2'")
    run = pace("models", "list")
    assert "smollm2-360m" in run.out
    assert "planner.model is 'smolm2'" in run.err


def test_removing_a_linked_model_keeps_what_it_points_to(pace, tmp_path, weights):
    (tmp_path / "disk").mkdir()
    (tmp_path / "disk/model.gguf").write_bytes(weights)
    (tmp_path / "models").mkdir()
    (tmp_path / "models/smollm2-135m").symlink_to(tmp_path / "disk")
    assert pace("models", "remove", "smollm2-135m").status == 0
    assert (tmp_path / "disk/model.gguf").exists()
    assert not (tmp_path / "models/smollm2-135m").exists()


def test_a_model_for_two_roles_is_downloaded_once(pace, hub, weights):
    both = find("qwen3.5-4b-vision")
    hub.repositories[both.repo] = {both.file: weights, both.projector: b"GGUF eyes"}
    pace("models", "use", "qwen3.5-4b")
    pace("models", "use", both.name)
    assert hub.bytes_sent == len(weights) + len(b"GGUF eyes")
    pace("models", "remove", "qwen3.5-4b")
    path = Path(active(pace)["vision"]["path"])
    assert path.read_bytes() == weights
    assert gguf_files.projector_beside(path).read_bytes() == b"GGUF eyes"


def test_a_servers_name_for_its_model_needs_the_server_to_be_set(pace):
    assert "set vision.url first" in pace("config", "set", "vision.model", "ana/eyes").err
    assert pace("config", "set", "vision.url", "http://models.invalid/v1").status == 2
    assert pace("config", "set", "vision.url", "http://localhost:1234").err == ""
    run = pace("config", "set", "vision.model", "Eyes:4B")
    assert (run.out, run.err) == ("Eyes:4B", "")
    assert "vision" not in active(pace)
    assert "pace config unset vision.model" in pace("config", "unset", "vision.url").err


def test_choosing_an_embedded_vision_model_leaves_the_server(pace, tmp_path):
    (tmp_path / "models/smolvlm-256m").mkdir(parents=True)
    (tmp_path / "models/smolvlm-256m/model.gguf").touch()
    pace("config", "set", "vision.url", "http://localhost:1234")
    assert "vision.url is now unset" in pace("models", "use", "smolvlm-256m").err
    assert active(pace)["vision"]["name"] == "smolvlm-256m"
