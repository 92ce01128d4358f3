"""A Pace with folders of its own, and its command run inside the test's process."""

import json
import resource
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from pace.cli import main


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PACE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PACE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def settings_path(home):
    home.mkdir()
    return home / "settings.toml"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def pace(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pace", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return Run(ended.value.code, out.strip(), err.strip())

    return run


@contextmanager
def disk_full_after(size):
    """Writes past `size` bytes of any file fail, part-way, as they do on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
