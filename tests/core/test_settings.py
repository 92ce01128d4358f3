import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pace.core import settings_file
from pace.core.errors import BadInputError
from pace.core.settings import Settings, describe, system_language
from tests.core.fixtures import disk_full_after

KEYS = [key for key, _, _ in describe(Settings())]
CLEAN = '# Zoë\nlanguage = "de_DE"\n\n[listen]\ntimeout = 30 # plenty\nkeep_warm = true\n'
LAYOUTS = [
    "",
    CLEAN,
    CLEAN.replace("\n", "\r\n"),
    "\ufeff" + CLEAN.rstrip(),
    "language = 'de-de'\nlisten.timeout = 30\nplanner.model = 'auto'\nlisten.keep_warm = true",
    'listen = { timeout = "30", keep_warm = "Yes" }\nlanguage = " de_DE.UTF-8 "\n# the end',
]
one_home = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_reading_the_defaults_writes_nothing(pace, home):
    assert [row["key"] for row in pace("config", "list", "--json").rows] == KEYS
    assert pace("config", "get", "listen.hotkey").out == "ctrl+alt"
    assert not home.exists()


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    assert [key for key in KEYS if f"| `{key}` |" not in manual] == []


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("language", "fr-ca", "fr_CA"),
        ("listen.timeout", "30", "30"),
        ("listen.keep_warm", "on", "true"),
        ("text_to_speech.speed", "1.25", "1.25"),
        ("text_to_speech.model", "Piper-John", "piper-john"),
        ("planner.model", " AUTO", "auto"),
    ],
)
def test_set_get_and_unset(pace, key, typed, stored):
    default = pace("config", "get", key).out
    assert pace("config", "set", key, typed).out == stored
    assert pace("config", "get", key).out == stored
    assert pace("config", "unset", key).out == default
    assert pace("config", "get", key).out == default


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("langauge", "de", "the nearest is language"),
        ("language", "tlh", "en, de, es, fr"),
        ("listen.timeout", "-5", "greater than or equal to 1"),
        ("listen.timeout", "nan", "listen.timeout should be"),
        ("listen.hotkey", "", "talk key"),
        ("listen.hotkey", "ctrl+banana", "talk key"),
        ("text_to_speech.speed", "1,5", "should be a valid number, not '1,5'"),
        ("planner.model", "", "There is no model"),
        ("planner.model", "whisper-base", "not planner"),
        ("planner.model", "~nobody-at-all/a.gguf", "No such file"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(pace, settings_path, key, typed, cause):
    settings_path.write_text(CLEAN)
    run = pace("config", "set", key, typed)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
    assert settings_path.read_text() == CLEAN


def test_a_change_keeps_comments_and_links(pace, settings_path, tmp_path):
    dotfile = tmp_path / "dotfile.toml"
    dotfile.write_text(CLEAN)
    settings_path.symlink_to(dotfile)
    pace("config", "set", "listen.timeout", "45")
    assert dotfile.read_text() == CLEAN.replace("30", "45")


def test_only_the_owner_can_read_the_settings(pace, home):
    pace("config", "set", "language", "de")
    assert [path for path in [home, *home.iterdir()] if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("text", LAYOUTS[1:])
def test_files_as_people_save_them_mean_the_same(settings_path, text):
    settings_path.write_bytes(text.encode())
    expected = Settings(language="de_DE", listen={"timeout": 30, "keep_warm": True})
    assert settings_file.load() == expected


CHANGES = [
    ("language", "fr"),
    ("listen.timeout", "5"),
    ("listen.hotkey", "super+f9"),
    ("planner.model", 'C:\\a "b".gguf'),
    ("planner.decline_guesses", "no"),
    ("text_to_speech.speed", "1.5"),
    *((key, None) for key in KEYS),
]


@one_home
@given(st.sampled_from(LAYOUTS), st.lists(st.sampled_from(CHANGES), max_size=5))
def test_a_change_alters_one_setting_in_any_layout(settings_path, text, changes):
    def values():
        return {key: value for key, value, _ in describe(settings_file.load())}

    settings_path.write_bytes(text.encode())
    expected = values()
    for key, typed in changes:
        expected[key] = settings_file.change(key, typed)
        assert values() == expected
        tomllib.loads(settings_path.read_text("utf-8-sig"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\nlanguage = de\n", "line 2"),
        ("language = “de”".encode(), "not valid TOML"),
        (b'language = "de"\nlanguage = "fr"', "language"),
        (b"[listen]\ntimeout = 1\ntimeout = 2", "timeout"),
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"a = " + b"[" * 20_000, "not valid TOML", id="nested"),
        pytest.param(b"#" * 200_000, "100,000 bytes", id="long"),
        (b"listen = 3", "should be a [table]"),
    ],
)
def test_a_broken_file_is_named_and_never_overwritten(pace, settings_path, content, cause):
    settings_path.write_bytes(content)
    for run in pace("config", "list"), pace("config", "set", "listen.timeout", "5"):
        assert run.status == 2
        assert cause in run.err
        assert str(settings_path) in run.err
    assert settings_path.read_bytes() == content


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[listen]\ntimout = 5", "the nearest is listen.timeout"),
        ("[listen]\ntimeout = true", "should be a valid number"),
        ("[listen]\nlanguage = 'de'", "no setting listen.language"),
    ],
)
def test_a_mistaken_line_is_never_ignored(pace, settings_path, text, cause):
    settings_path.write_text(text)
    assert cause in pace("config", "get", "language").err


def test_bad_values_can_be_mended_one_by_one(pace, settings_path):
    settings_path.write_text("language = 'xx'\nlisten.timeout = 0\n")
    first = pace("config", "set", "language", "de")
    assert first.status == 0
    assert "listen.timeout" in first.err
    assert pace("config", "unset", "listen.timeout").err == ""


def test_a_voice_of_another_language_is_pointed_out(pace):
    pace("config", "set", "text_to_speech.model", "piper-john")
    assert "piper-john speaks en" in pace("config", "set", "language", "de").err


@one_home
@given(
    st.sampled_from(KEYS),
    st.text() | st.sampled_from(["nan", "1e999", "1979-05-27", "[1]", "{a=1}", "''", "'de_'"]),
)
def test_any_line_gives_settings_or_a_clear_error(settings_path, key, value):
    for line in f"{key} = {value}", f"{key} = {value!r}":
        settings_path.write_text(line)
        with suppress(BadInputError):
            settings_file.load()


def test_a_full_disk_loses_nothing(pace, settings_path):
    settings_path.write_text(CLEAN)
    with disk_full_after(10):
        run = pace("config", "set", "language", "fr")
    assert run.status == 1
    assert f"Could not write {settings_path}" in run.err
    assert settings_path.read_text() == CLEAN
    assert not list(settings_path.parent.glob(".pace-*"))


def test_a_home_that_is_a_file_is_named(pace, home):
    home.touch()
    assert f"{home} is a file" in pace("config", "set", "language", "fr").err


def test_changes_at_the_same_moment_are_all_kept():
    changes = dict(CHANGES[:6])
    with ThreadPoolExecutor(len(changes)) as threads:
        stored = list(threads.map(settings_file.change, changes, changes.values()))
    assert [settings_file.get(settings_file.load(), key) for key in changes] == stored


@pytest.mark.parametrize(
    ("locale", "language"),
    [("de_AT.UTF-8", "de_AT"), ("fr_FR@euro", "fr_FR"), ("ja_JP.UTF-8", "en"), ("?", "en")],
)
def test_the_default_language_follows_the_locale(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
