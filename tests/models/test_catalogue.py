from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.core.errors import BadInputError, UnavailableError
from pace.core.phrases import LANGUAGES
from pace.core.settings import Settings
from pace.models import gguf_files, hardware
from pace.models.catalogue import Role, catalogue, find, preferences
from pace.models.hardware import Hardware, detect


@pytest.mark.parametrize(
    ("cores", "device", "gigabytes", "expected"),
    [
        (2, "CPU", 64, Hardware.FEW_CORES),
        (8, "CPU", 64, Hardware.MANY_CORES),
        (4, "GPU", 2, Hardware.FEW_CORES),
        (4, "GPU", 8, Hardware.GPU),
    ],
)
def test_the_class_of_hardware(monkeypatch, cores, device, gigabytes, expected):
    devices = [{"type": SimpleNamespace(name=device), "memory_total": gigabytes * 2**30}]
    monkeypatch.setattr("xllamacpp.get_device_info", lambda: devices)
    monkeypatch.setattr(hardware, "cores", lambda: cores)
    assert detect.__wrapped__() is expected


@pytest.mark.parametrize("kind", Hardware)
def test_each_class_falls_back_to_a_model_for_the_same_role(on_hardware, kind):
    on_hardware(kind)
    for role in Role:
        (group,) = preferences(role, Settings())
        assert len(group) > 1 or role is Role.EMBEDDER
        assert {model.role for model in group} == {role}


def test_better_hardware_gets_a_larger_planner(on_hardware):
    on_hardware(Hardware.FEW_CORES)
    small = preferences(Role.PLANNER, Settings())[0][0]
    on_hardware(Hardware.GPU)
    assert preferences(Role.PLANNER, Settings())[0][0].megabytes > small.megabytes


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_its_voice(language):
    assert preferences(Role.TEXT_TO_SPEECH, Settings(language=language))[0][0].language == language


def test_a_chosen_model_comes_first_and_only_once():
    groups = preferences(Role.PLANNER, Settings(planner={"model": "smollm2-360m"}))
    names = [model.name for group in groups for model in group]
    assert (names[0], names.count("smollm2-360m")) == ("smollm2-360m", 1)


@pytest.mark.parametrize("page", ["models.md", "licences.md"])
def test_every_model_is_in_the_manual(page):
    manual = (Path(__file__).parents[2] / "docs" / page).read_text()
    assert [name for name in catalogue() if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("name", "repo", "file"),
    [
        ("Whisper-Base", "openai/whisper-base", None),
        ("ana/chat", "ana/chat", None),
        ("ana/chat:Q8_0", "ana/chat", "Q8_0"),
        ("hf.co/ana/chat:Q8_0", "ana/chat", "Q8_0"),
        ("https://huggingface.co/ana/chat/tree/main", "ana/chat", None),
        ("https://huggingface.co/ana/chat/resolve/main/a.gguf?download=true", "ana/chat", "a.gguf"),
        ("downloads/a.gguf", None, None),
        ("/my models/a.GGUF", None, None),
    ],
)
def test_what_a_name_means(name, repo, file):
    model = find(name)
    assert (model.repo, model.file) == (repo, file)


def test_the_hub_id_of_a_catalogue_model_is_that_model():
    assert find("openai/whisper-base") == find("whisper-base")


@given(
    st.text()
    | st.lists(st.sampled_from(["a", "/", ":", "~", "..", ".gguf", "\0", "b" * 300])).map("".join)
)
def test_any_name_is_refused_or_can_be_stored_and_found_again(name):
    with suppress(BadInputError):
        model = find(name)
        assert find(model.name) == model
        if model.repo is None:
            gguf_files.check(Path(model.name))


FILES = [
    "m-BF16.gguf",
    "m-F16.gguf",
    "m-Q4_K_M.gguf",
    "mmproj-F16.gguf",
    "Q8_0/m-Q8_0-00002-of-00002.gguf",
    "Q8_0/m-Q8_0-00001-of-00002.gguf",
]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [(None, FILES[2:3]), ("f16", FILES[1:2]), ("Q8_0", FILES[:3:-1]), (FILES[4], FILES[:3:-1])],
)
@given(st.permutations(FILES))
def test_which_files_a_hub_id_means(wanted, expected, names):
    assert gguf_files.choose(names, wanted) == expected


def test_a_file_that_is_not_there_gets_the_choices():
    with pytest.raises(UnavailableError, match=r"m-F16\.gguf, m-Q4_K_M\.gguf"):
        gguf_files.choose(FILES, "Q2")
